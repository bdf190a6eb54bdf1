/*
 * The numbers of the network that evaluates positions and ranks moves. Signals go from the cells
 * to the lines through them, and from both to the whole board:
 *
 *   input  = the sum of one row of `features` for each side and direction
 *   cell   = clamp(input)
 *   link   = clamp(input + the rest of the two rows for one direction)
 *   line   = clamp(the sum of the links along a row, column or diagonal - `thresholds`)
 *   hidden = max(0, `hidden` x (the sum of all cells, the sum of all lines squared and halved)
 *                   + the `hidden_bias` for the danger that the mover is in)
 *   score  = `value` . max(0, `deep` x hidden)
 *   wanted = `policy` x hidden
 *   a move's priority = wanted . (cell, the sum of its link * line in each direction)
 *                       + `nearness` to the last two moves
 *                       + `on_path`, if the enemy's win by fours would fill the cell
 *
 * So a line can tell that it joins two strong cells, which is how an attack goes on.
 *
 * Channels come in pairs of views: one takes the mover as "own", and the next the enemy. So one
 * set of numbers serves both colours.
 */
#pragma once

#include <stdint.h>

#include "common/engine/five/tactics.h"
#include "common/rules/board.h"

enum {
    WEIGHTS_VERSION = 2, /* of weights.bin; any change to struct weights or its meaning raises it */

    VIEW_WIDTH = 16,
    CELL_WIDTH = 2 * VIEW_WIDTH,
    LINE_WIDTH = 2 * VIEW_WIDTH,
    BOARD_WIDTH = CELL_WIDTH + LINE_WIDTH,
    HIDDEN = 64,
    DEEP = 32,
    MOST_OUTPUTS = HIDDEN > BOARD_WIDTH ? HIDDEN : BOARD_WIDTH, /* of a layer */
    FEATURE_ROWS = 2 * FEATURE_COUNT, /* the second half is for a side that has fouls */
    NEAR_REACH = 5,
    NEARNESS_SLOTS = (NEAR_REACH + 1) * (NEAR_REACH + 1),
    MAX_LINES = 6 * BOARD_MAX - 2,
};

/* Fixed point: what stands for 1.0 in each kind of number. */
enum {
    SIGNAL_ONE = 64,  /* features, thresholds, nearness, on_path, and all signals */
    WEIGHT_ONE = 256, /* the layers, `value`, and wanted */
    SIGNAL_LIMIT = 255,
    POOL_DIVISOR = 8,                       /* scales the sums down to the size of other signals */
    LINE_WANTED_LIMIT = 2 * WEIGHT_ONE - 4, /* so that a product with a line fits in 16 bits */
};

/* A layer's inputs are in pairs, as a processor multiplies and adds two at a time. */
struct weights {
    int16_t features[FEATURE_ROWS][BOARD_WIDTH];
    int16_t thresholds[LINE_WIDTH]; /* never negative, so an empty line counts for nothing */
    int16_t hidden[BOARD_WIDTH / 2][HIDDEN][2];
    int16_t hidden_bias[DANGER_COUNT][HIDDEN];
    int16_t deep[HIDDEN / 2][DEEP][2];
    int16_t deep_bias[DEEP];
    int16_t policy[HIDDEN / 2][BOARD_WIDTH][2];
    int16_t policy_bias[BOARD_WIDTH];
    int16_t value[DEEP];
    int16_t nearness[2][NEARNESS_SLOTS];
    int16_t on_path;
};

extern const struct weights WEIGHTS;

/* The same channel as the other side has it. */
static inline int other_view(int channel)
{
    return channel ^ VIEW_WIDTH;
}

static inline int first_feature_row(const struct patterns *patterns)
{
    return patterns->has_fouls ? FEATURE_COUNT : 0;
}

/* For two cells this far apart, in either order. Neither may exceed NEAR_REACH. */
static inline int nearness_slot(int across, int up)
{
    return across > up ? across * (NEAR_REACH + 1) + up : up * (NEAR_REACH + 1) + across;
}

static inline int line_count(const struct board *board)
{
    return 3 * (board->width + board->height) - 2;
}

/* The number of the line through `cell` along `step`: rows, then columns, then diagonals. */
static inline uint8_t line_through(const struct board *board, struct cell cell, struct cell step)
{
    int straight = board->width + board->height;
    if (step.row == 0 || step.col == 0)
        return (uint8_t)(step.row == 0 ? cell.row : board->height + cell.col);
    return (uint8_t)(step.col == step.row ? straight + cell.col + board->height - 1 - cell.row
                                          : 2 * straight - 1 + cell.col + cell.row);
}
