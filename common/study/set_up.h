/* Positions that are set up by hand, and so may be none that a game can go on from. */
#pragma once

#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/rules/game.h"
#include "common/wire/line.h"

/* For games on one board: whether `later` starts as `earlier` does, and has all of its log. */
bool game_continues(const struct game *earlier, const struct game *later);

/* For a game fresh from game_start_from(). Any number of stones of each side will do. */
bool set_up_check(const struct game *game, struct problem *problem);

/* Reads "0-1": the pairs that o and x have captured, short of a win. */
bool pairs_parse(const char *text, uint8_t pairs[2]);

/* " o=h8,h9 x=g7" */
void stones_write(struct text *out, const struct board *board);

/* The game's start as fields: " next=x o=h8,h9 x=g7", and where stones are captured, `pairs=0-1`.
 */
void set_up_write(struct text *out, const struct game *game);
bool set_up_read(const struct line *line, struct variant variant, struct game *game);
