/* How sides and cells are spelt. */
#pragma once

#include <stdbool.h>

#include "common/rules/board.h"

/* "o", "x" or "none". */
const char *side_name(enum side side);
bool side_parse(const char *word, enum side *side);

/* A value, so that `cell_name(cell).text` can stand in a call's arguments. */
struct cell_name {
    char text[4];
};

struct cell_name cell_name(struct cell cell);

/*
 * Reads "h8" in either case, and on a 3x3 board "1" to "9". A well-formed cell may still be off
 * the board, as "q3" and "a0" are; rows past 99 are read as 99.
 */
bool cell_parse(const char *word, const struct board *board, struct cell *cell);

/* Reads a letter and a row at *cursor, and moves past them. */
bool cell_scan(const char **cursor, struct cell *cell);

/* Reads "d", or "4" for the same column, as a cell whose row is ROW_LOWEST_FREE. */
bool column_parse(const char *word, struct cell *cell);
