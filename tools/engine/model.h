/* The network of common/engine/five/weights.h in floating point, with its gradient. */
#pragma once

#include "tools/engine/example.h"
#include "tools/engine/learner.h"

struct losses {
    double value; /* each is a sum of cross-entropies */
    double policy;
    int64_t positions;
    int64_t rankings;
    int64_t best_ranked_first;
};

/* Both are natural logarithms: of the odds that the mover wins, and of each move's share. */
struct prediction {
    float log_odds;
    float priorities[BOARD_MAX_CELLS];
};

struct model;

/* Starts from these weights, or with NULL from random ones. For the caller to free(). */
struct model *model_new(const struct weights *start, struct random *random);

/* Valid until the model is next used. */
const struct prediction *model_predict(struct model *model, const struct example *example);

/* Adds the example to the losses, and to the gradient if `learns`. */
void model_run(struct model *model, const struct example *example, bool learns,
               struct losses *losses);

struct learner *model_learner(struct model *model);
