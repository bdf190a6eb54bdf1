/* Plays Connect Four out to the end, where the board fits a bitboard. */
#pragma once

#include "common/engine/connect4/bitboard.h"
#include "common/engine/root.h"

/*
 * A value is 0 for a draw, 1 for a win with the mover's last stone, 2 with the one before, and so
 * on. Losses are negative.
 */
struct solution {
    bool is_known; /* whether the position is won, drawn or lost */
    int value;     /* of that sign; the game may be decided sooner */
    struct cell cell;
    bool avoids_loss;        /* the cell does, even if more isn't known */
    uint32_t losing_columns; /* those found so far */
};

struct solver_goal {
    struct cell guess;    /* is kept unless a better move is found */
    int time_percent;     /* it gives up if it has no safe move when this share is gone */
    int64_t length_nodes; /* once the outcome is known, for the quickest win or slowest loss */
};

/* False if it can't take this game. The mover must have no win at once. */
bool solver_run(const struct search_params *params, struct solver_goal goal,
                struct solution *solution);

/* A value in this position as engine_decision.forced_plies. */
int solver_plies(const struct game *game, int value);
