/* Runs the network of weights.h beside a position, redoing only the cells that moves change. */
#pragma once

#include <stdalign.h>

#include "common/engine/five/position.h"
#include "common/engine/five/weights.h"

/* Unlike in weights.h, o's view comes first in all signals, so nothing changes with the turn. */
struct cell_inputs { /* not yet clamped */
    alignas(64) int16_t cell[CELL_WIDTH];
    int16_t links[DIRECTION_COUNT][LINE_WIDTH];
};

struct board_signals {
    alignas(64) int16_t cells[CELL_WIDTH]; /* the sum of all; it wraps, and is read as unsigned */
    int16_t hidden[HIDDEN];                /* for the mover */
    bool has_hidden;
    alignas(64) int16_t links[MAX_LINES][LINE_WIDTH]; /* summed along each line */
};

struct kernels;

struct network {
    struct board_signals boards[MAX_PLY];

    /* A cell's signals are in the slot of its latest change, so undoing one copies nothing. */
    struct cell_inputs slots[INDEX_COUNT + MAX_CHANGES];
    int16_t slot_of[INDEX_COUNT];
    int16_t slot_before[MAX_CHANGES];

    uint8_t lines_of[INDEX_COUNT][DIRECTION_COUNT];
    int line_count;
    int16_t nearness[2][2 * INDEX_COUNT]; /* by the difference of two indexes, plus INDEX_COUNT */
    int ply; /* how far it has followed the position: it catches up only when asked something */
    const struct position *position;
    const struct kernels *kernels;
};

/* The position must be fresh from position_set(). The network may be uninitialised. */
void network_attach(struct network *network, const struct position *position,
                    const struct kernels *kernels);

/* Call this just before each position_undo() of a move that the network may have seen. */
void network_undo(struct network *network);

/* For the mover. */
int network_evaluate(struct network *network, enum danger danger);

/*
 * How likely each move is to be the best, as a logarithm in which SIGNAL_ONE is a factor of e.
 * `path` is the enemy's, and empty unless the danger is of fours.
 */
void network_rate_moves(struct network *network, enum danger danger, const struct index_list *path,
                        const struct index_list *moves, int *priorities);
