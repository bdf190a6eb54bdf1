/*
 * The numbers of the network that evaluates positions and ranks moves:
 *
 *   cell    = clamp(the sum of one row of `lines` for each side and direction)
 *   hidden  = max(0, `hidden` x the sum of all active cells)
 *   score   = `value` . hidden
 *   move priority = cell . (`policy` x hidden) + `nearness` to the last two moves
 *
 * A cell's channels are two views: the first half takes the mover as "own", and the second half
 * the enemy. So one set of numbers serves both colours.
 */
#pragma once

#include <stdint.h>

#include "common/engine/five/patterns.h"

enum {
    VIEW_WIDTH = 32,
    CHANNELS = 2 * VIEW_WIDTH,
    HIDDEN = 32,
    NEAR_REACH = 5,
    LINE_ROWS = 2 * FEATURE_COUNT, /* the second half is for a side that has fouls */
};

/* Fixed point: what stands for 1.0 in each kind of number. */
enum {
    SIGNAL_ONE = 64,  /* lines, cells, hidden and its bias, nearness, priorities */
    WEIGHT_ONE = 256, /* the rest */
    CELL_LIMIT = 255,
    POOL_DIVISOR = 8, /* scales the sum of the cells down to the size of the other signals */
};

struct weights {
    int16_t lines[LINE_ROWS][CHANNELS];
    int16_t hidden[HIDDEN][CHANNELS];
    int16_t hidden_bias[HIDDEN];
    int16_t value[HIDDEN];
    int16_t policy[CHANNELS][HIDDEN];
    int16_t policy_bias[CHANNELS];
    int16_t nearness[2][(NEAR_REACH + 1) * (NEAR_REACH + 1)];
};

extern const struct weights WEIGHTS;

/* For two cells this far apart, in either order. Neither may exceed NEAR_REACH. */
static inline int nearness_slot(int across, int up)
{
    return across > up ? across * (NEAR_REACH + 1) + up : up * (NEAR_REACH + 1) + across;
}
