/* Changing the result of a finished game, and all that was counted from it. */
#pragma once

#include "server/store/stored_game.h"

/* Gives a finished game that has just been loaded that result, in memory and on disk. */
void game_correct(struct db *db, struct stored_game *game, enum result result);

/* The first game beyond `after` in which someone lost rating points to that account, or 0. */
int64_t game_next_to_refund(struct db *db, int64_t account, int64_t after);
