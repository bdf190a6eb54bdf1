/* The network of common/engine/five/weights.h in floating point, with its gradient. */
#pragma once

#include <stdio.h>

#include "common/base/random.h"
#include "common/engine/five/position.h"
#include "common/engine/five/weights.h"

enum { NEARNESS_SLOTS = (NEAR_REACH + 1) * (NEAR_REACH + 1), NOT_NEAR = 0, NO_BEST = -1 };

struct example_cell {
    uint8_t rows[2][DIRECTION_COUNT]; /* of `lines`: the mover's, then the enemy's */
    uint8_t nearness[2];
};

/*
 * A position's active cells, of which the first `move_count` are the moves that the search tries.
 */
struct example {
    struct example_cell *cells;
    int cell_count;
    int move_count;
    int best; /* among the moves, or NO_BEST */
    float win_chance;
};

/* Nothing but floats. In `lines`, a row for a side with fouls is added to the ordinary row. */
struct parameters {
    float lines[LINE_ROWS][CHANNELS];
    float hidden[HIDDEN][CHANNELS];
    float hidden_bias[HIDDEN];
    float value[HIDDEN];
    float policy[CHANNELS][HIDDEN];
    float policy_bias[CHANNELS];
    float nearness[2][NEARNESS_SLOTS];
};

struct losses {
    double value; /* each is a sum of cross-entropies */
    double policy;
    int64_t positions;
    int64_t rankings;
    int64_t best_ranked_first;
};

struct model;

/* Starts from the engine's present weights, or from random ones. For the caller to free(). */
struct model *model_new(bool from_engine, struct random *random);

/* Adds the example to the losses, and to the gradient if `learns`. */
void model_run(struct model *model, const struct example *example, bool learns,
               struct losses *losses);

/* Follows the gradient gathered since the last step, by Adam. */
void model_step(struct model *model, float rate);

void model_round(const struct model *model, struct weights *weights);
