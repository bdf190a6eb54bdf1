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
    bool has_best_on_top;
    int packed[BOARD_MAX_CELLS];
};

static inline void ranking_add(struct ranking *ranking, int move, int priority)
{
    int above_zero = clamp_int(priority, -MAX_PRIORITY, MAX_PRIORITY) + MAX_PRIORITY;
    ranking->has_best_on_top = false;
    ranking->packed[ranking->count++] = above_zero << RANKING_MOVE_BITS | move;
}

/* The move that is next. There must be one left. */
static inline int ranking_peek(struct ranking *ranking)
{
    /* The last one displaces whichever is the best so far, or moves on. */
    int last = ranking->count - 1;
    int best = ranking->packed[last];
    for (int i = ranking->has_best_on_top ? last : 0; i < last; i++) {
        int other = ranking->packed[i];
        ranking->packed[i] = min_int(best, other);
        best = max_int(best, other);
    }
    ranking->packed[last] = best;
    ranking->has_best_on_top = true;
    return best & ((1 << RANKING_MOVE_BITS) - 1);
}

/* There must be one left. */
static inline struct ranked_move ranking_take(struct ranking *ranking)
{
    int move = ranking_peek(ranking);
    ranking->has_best_on_top = false;
    int packed = ranking->packed[--ranking->count];
    return (struct ranked_move){move, (packed >> RANKING_MOVE_BITS) - MAX_PRIORITY};
}
