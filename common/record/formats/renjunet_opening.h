/* A championship opening, from what RenjuNet keeps of it. */
#pragma once

#include "common/rules/game.h"

/*
 * Plays the first moves with their swaps ("R" swapped, "-" declined) and the other fifths that were
 * offered. False unless these account for every step of the opening, and are all legal.
 */
bool renjunet_opening(const struct opening *opening, const struct cell_list *moves,
                      const char *swaps, const char *alternatives, struct game *game);
