/* What a server has beyond the first release, which the client learns from `can`. */
#pragma once

#include "common/base/problem.h"
#include "common/match/terms.h"

struct server_features {
    bool tournaments, slow_games, devices;
    uint32_t listed; /* as in common/wire/features.h */
};

/* From the reply's `has=`. */
struct server_features server_features_read(const char *has);

/* Whether the server knows all of those terms. */
bool server_features_cover(const struct server_features *features, const struct asked_terms *asked,
                           struct problem *problem);
