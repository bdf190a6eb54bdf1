/* What a server has beyond the first release, which the client learns from `can`. */
#pragma once

#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/match/terms.h"

struct server_features {
    bool tournaments, slow_games, devices, fouls_lose;
    bool rules[RULE_COUNT];
    bool openings[OPENING_COUNT];
};

/* The `can` command of a person's client, without its end. */
void features_write_can(struct text *out);

/* From the reply's `has=`. */
struct server_features features_read(const char *has);

/* Whether the server knows all of those terms. */
bool features_cover(const struct server_features *features, const struct asked_terms *asked,
                    struct problem *problem);
