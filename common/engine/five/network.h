/* Runs the network of weights.h beside a position, redoing only the cells that moves change. */
#pragma once

#include <stdalign.h>

#include "common/engine/five/position.h"
#include "common/engine/five/weights.h"

/* Unlike in weights.h, o's view comes first, so that nothing changes with the turn. */
struct signals {
    alignas(64) int16_t channels[CHANNELS];
};

struct network {
    struct signals lines[2][FEATURE_COUNT];
    struct signals sums[MAX_PLY];

    /* A cell's signals are in the slot of its latest change, so undoing one copies nothing. */
    struct signals slots[INDEX_COUNT + MAX_CHANGES];
    int16_t slot_of[INDEX_COUNT];
    int16_t slot_before[MAX_CHANGES];

    int16_t nearness[2][2 * INDEX_COUNT]; /* by the difference of two indexes, plus INDEX_COUNT */
    int ply; /* how far it has followed the position: it catches up only when asked something */
    const struct position *position;
};

/* The position must be fresh from position_set(). */
void network_attach(struct network *network, const struct position *position);

/* Call this just before each position_undo() of a move that the network may have seen. */
void network_undo(struct network *network);

/* For the mover. */
int network_evaluate(struct network *network);

/* How likely each move is to be the best, as a logarithm in which SIGNAL_ONE is a factor of e. */
void network_rate_moves(struct network *network, const struct index_list *moves, int *priorities);
