/* Moves handed out from the highest priority down. Most are never asked for, so none are sorted. */
#pragma once

#include "common/engine/score.h"

enum { RANKING_MOVE_BITS = 11, MAX_PRIORITY = (1 << (30 - RANKING_MOVE_BITS)) - 1 };

struct ranked_move {
    int move;
    int priority;
};

struct ranking {
    int count;
    int packed[BOARD_MAX_CELLS];
};

static inline void ranking_add(struct ranking *ranking, int move, int priority)
{
    int above_zero = clamp_int(priority, -MAX_PRIORITY, MAX_PRIORITY) + MAX_PRIORITY;
    ranking->packed[ranking->count++] = above_zero << RANKING_MOVE_BITS | move;
}

/* There must be one left. */
static inline struct ranked_move ranking_take(struct ranking *ranking)
{
    /* The last one drops into the gap: it displaces whichever is the best so far, or moves on. */
    int best = ranking->packed[--ranking->count];
    for (int i = 0; i < ranking->count; i++) {
        int other = ranking->packed[i];
        ranking->packed[i] = min_int(best, other);
        best = max_int(best, other);
    }
    return (struct ranked_move){.move = best & ((1 << RANKING_MOVE_BITS) - 1),
                                .priority = (best >> RANKING_MOVE_BITS) - MAX_PRIORITY};
}
