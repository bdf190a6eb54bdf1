/* Iterative deepening over the moves at the root, for either of the two searches. */
#pragma once

#include "common/engine/search_limit.h"
#include "common/engine/transposition.h"

/* What a search is given. */
struct search_params {
    const struct game *game;
    struct transposition_table *table;
    struct search_limit *limit;
    int max_depth; /* in whole plies */
    int noise;     /* evaluations are off by up to this much, as the seed has it */
    uint64_t seed;
};

struct root_move {
    struct cell cell;
    int reduction; /* less depth, unless the move turns out well */
    bool loses;
};

struct root {
    const struct search_params *params;
    int count;
    struct root_move moves[BOARD_MAX_CELLS]; /* the most promising first */
    int reduction_growth;                    /* in percent, for each ply of depth */
    bool is_partial;                         /* a move that was left out might avoid a loss */

    /* Plays the cell, searches on, takes it back, and returns its score for the mover. */
    int (*try_move)(void *search, struct cell cell, int depth, int alpha, int beta);
    /* Adds what the search expects after the line's only move. May be NULL. */
    void (*extend_line)(void *search, struct engine_line *line);
    void *search;
};

/* Adds the move if the rules and the opening allow it. */
void root_add(struct root *root, struct cell cell, int reduction);

/* With no move added, it takes the legal one nearest to the centre. */
struct engine_decision root_search(struct root *root);

static inline int pairs_captured_at(const struct game *game, struct cell cell, enum side side)
{
    return rule_has_captures(game->variant.rule)
               ? capture_pair_count(capture_ways(&game->board, cell, side))
               : 0;
}

/* By a line or by captures. */
static inline bool stone_wins(const struct game *game, struct cell cell, enum side side)
{
    return game_wins_at(game, cell, side) ||
           game->pairs[side] + pairs_captured_at(game, cell, side) >= PAIRS_TO_WIN;
}

static inline int evaluation_noise(const struct search_params *params, uint64_t key)
{
    uint64_t spread = 2 * (uint64_t)params->noise + 1;
    return (int)((scramble(key ^ params->seed) >> 32) * spread >> 32) - params->noise;
}
