/* The order in which a node's moves are tried. A move's lag is how far it ranks behind the best. */
#pragma once

#include "common/engine/five/experience.h"
#include "common/engine/five/network.h"
#include "common/engine/ranking.h"

/* A later batch is needed only if every move so far loses, so it is not even ranked before. */
enum batch {
    BATCH_LIKELY,
    BATCH_LAGGARDS,
    BATCH_UNRATED, /* with no open two for either side: a third of all, and one best move in 900 */
};

struct ordering {
    struct index_list rated;
    int priorities[BOARD_MAX_CELLS];
    int best_priority;
    int lead; /* of the best over the next */
    bool has_rated_all;
};

struct ordering_advice {
    struct network *network;
    const struct experience *experience;
    struct search_limit *limit;
};

/* Rates the moves of tactics_list_moves(). */
void ordering_start(struct ordering *ordering, struct position *position, enum pressure pressure,
                    enum danger danger, struct ordering_advice advice);

/* Each move's priority is minus its lag. Laggards lag by `far_lag` or more. */
void ordering_rank(const struct ordering *ordering, const struct position *position,
                   enum batch batch, int far_lag, struct ranking *ranking);
