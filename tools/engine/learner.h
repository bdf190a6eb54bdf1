/* The network's numbers in floating point, and how they follow a gradient. */
#pragma once

#include <stdalign.h>
#include <stddef.h>

#include "common/base/random.h"
#include "common/engine/five/weights.h"

/*
 * struct weights, but a layer has a row for each input, and a feature's row for a side with fouls
 * is added to its ordinary row, so that renju learns from the other rules too.
 */
struct parameters {
    float features[FEATURE_ROWS][BOARD_WIDTH];
    float thresholds[LINE_WIDTH];
    float hidden[BOARD_WIDTH][HIDDEN];
    float hidden_bias[DANGER_COUNT][HIDDEN];
    float deep[HIDDEN][DEEP];
    float deep_bias[DEEP];
    float policy[HIDDEN][BOARD_WIDTH];
    float policy_bias[BOARD_WIDTH];
    float value[DEEP];
    float nearness[2][NEARNESS_SLOTS];
    float on_path;
};

enum { PARAMETER_COUNT = sizeof(struct parameters) / sizeof(float) };

_Static_assert(sizeof(struct weights) == PARAMETER_COUNT * sizeof(int16_t), "the same layout");

/* Where a part starts in a vector's `flat`. */
#define PLACE(name) (offsetof(struct parameters, name) / sizeof(float))

union vector {
    alignas(64) struct parameters named;
    float flat[PARAMETER_COUNT];
};

struct learner {
    /* `features`, rounded as the engine has them: for the mover, and (views swapped) for the enemy.
     */
    alignas(64) float rows[2][FEATURE_ROWS][BOARD_WIDTH];
    float row_gradients[2][FEATURE_ROWS][BOARD_WIDTH];

    union vector now;
    union vector gradient;
    union vector mean;
    union vector variance;
    int steps;
    bool has_start; /* not a random one */
};

/* Starts from these weights, or with NULL from random ones. */
void learner_start(struct learner *learner, const struct weights *start, struct random *random);

/* Follows the gradient gathered since the last step, by Adam. */
void learner_step(struct learner *learner, float rate);

void learner_round(const struct learner *learner, struct weights *weights);
