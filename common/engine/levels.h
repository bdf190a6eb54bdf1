/* What makes each level as strong as it is. */
#pragma once

#include <stdint.h>

#include "common/match/level.h"

struct skill {
    int noise_percent; /* if not 0, the novice plays, and the search only judges openings */
    bool sees_threes;
    int max_depth;
    int noise;
    int noise_for_five; /* in its place where the network evaluates, as that sees far more */
    int64_t nodes;
};

/* For one stone, which `luck` stands for: now and then a half level has a lapse. */
const struct skill *skill_for(enum level level, uint64_t luck);

/* With no lapse. */
const struct skill *skill_at_best(enum level level);
