/* Pente's captures: a stone takes each enemy pair that it flanks against one of its own. */
#pragma once

#include "common/rules/board.h"

enum { PAIRS_TO_WIN = 5 };

/* What a stone of `side` on `cell` takes, as a bit for each of the eight ways out from it. */
uint8_t capture_ways(const struct board *board, struct cell cell, enum side side);

static inline int capture_pair_count(uint8_t ways)
{
    return __builtin_popcount(ways);
}

/* The stones that those ways take, by column and then by row. */
void capture_cells(struct cell cell, uint8_t ways, struct cell_list *cells);
