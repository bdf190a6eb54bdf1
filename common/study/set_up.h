/* Positions that are set up by hand, and so may be none that a game can go on from. */
#pragma once

#include "common/base/problem.h"
#include "common/rules/game.h"

/* For games on one board: whether `later` starts as `earlier` does, and has all of its log. */
bool game_continues(const struct game *earlier, const struct game *later);

/* For a game fresh from game_start_from(). Any number of stones of each side will do. */
bool set_up_check(const struct game *game, struct problem *problem);
