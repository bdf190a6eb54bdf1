/* Cells as people type and paste them: `h8`, `h 8`, `h8, h9`, `h8h9i9` or `1. h8 h9 2. i9`. */
#pragma once

#include "common/base/problem.h"
#include "common/rules/game.h"

/* True only if all of the text is cells, and there is one at least. */
bool typed_cells_read(const char *text, const struct board *board, struct cell_list *cells,
                      struct problem *problem);

/* The same, but where discs fall it also takes columns: `d`, `4`, `d d e` or `445`. */
bool typed_moves_read(const char *text, const struct game *game, struct cell_list *cells,
                      struct problem *problem);

/*
 * Whether it is two numbers that may be meant as a row and a column; if so, it says what to type.
 */
bool typed_cells_are_coordinates(const char *text, const struct board *board,
                                 struct problem *problem);
