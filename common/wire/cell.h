/* Reading a cell that a person typed. */
#pragma once

#include "common/match/refusal.h"
#include "common/rules/board.h"

/* cell_parse(), with a refusal that says what a cell looks like. */
bool cell_read(const char *word, const struct board *board, struct cell *cell,
               struct refusal *refusal);
