/* Reading a cell that a person typed. */
#pragma once

#include "common/match/refusal.h"
#include "common/rules/game.h"

/* cell_parse(), with a refusal that says what a cell looks like. */
bool cell_read(const char *word, const struct board *board, struct cell *cell,
               struct refusal *refusal);

/* The same, but where stones fall it also takes a column alone (see game_landing()). */
bool move_read(const char *word, const struct game *game, struct cell *cell,
               struct refusal *refusal);
