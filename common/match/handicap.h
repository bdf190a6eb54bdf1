/* In play on one device, o may start with stones on the board, and still move first. */
#pragma once

#include "common/rules/game.h"

enum { HANDICAP_MAX = 4, HANDICAP_LEAST_SIDE = 7 };

/* Not where the board is small, or the stones would fall. */
bool handicap_suits(struct variant variant);

/* The cell of each stone, from 0. */
struct cell handicap_cell(const struct board *board, int index);

void handicap_start(struct game *game, struct variant variant, int stones);
