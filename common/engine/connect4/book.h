/* Perfect first moves for Connect Four on its usual board, where solving takes too long. */
#pragma once

#include <stddef.h>

#include "common/engine/connect4/solver.h"

/*
 * Each is the columns played, of which the last is the book's move, and then that move's outcome:
 * +, = or -. A line also stands for its mirror image. tools/engine/book.c writes them.
 */
extern const char *const BOOK_LINES[];
extern const size_t BOOK_LINE_COUNT;

/* False if the position isn't in the book. */
bool book_find(const struct game *game, struct solution *solution);
