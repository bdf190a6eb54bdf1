/* What the searches measure in. A ply is one stone. */
#pragma once

#include <stdbool.h>

#include "common/engine/engine.h"

enum {
    SCORE_WIN = 30000, /* less the plies from the root to the winning stone */
    SCORE_INFINITE = SCORE_WIN + 1,
    SCORE_PER_LOG_ODDS = 200,
    MAX_PLY = 120,
    PLY = 16, /* depth is fractional, so that a forcing move can cost less than a quiet one */
};

/* The self-play tool redefines this, to make variables of the constants that it tunes. */
#ifndef TUNABLE
#define TUNABLE static const
#endif

static inline bool score_is_win(int score)
{
    return score > ENGINE_MAX_ESTIMATE;
}

static inline bool score_is_loss(int score)
{
    return score < -ENGINE_MAX_ESTIMATE;
}

static inline bool score_is_forced(int score)
{
    return score_is_win(score) || score_is_loss(score);
}

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}
