/* Ways to set up and look at a position, for the tests of rules and records. */
#pragma once

#include <stdio.h>

#include "common/base/random.h"
#include "common/rules/game.h"

struct variant variant_sized(const char *rule, int width, int height);

/* Plays cells such as "h8 i9", each of which must be legal. */
void play_cells(struct game *game, const char *cells);

/* Puts stones on the board, with no regard to turns or rules. */
void place_stones(struct board *board, const char *cells, enum side side);

/* Plays legal moves at random until there are `move_count`, or the game is over. */
void play_randomly(struct game *game, int move_count, struct random *random);

/* "wins", "is legal", "is a double three" and so on, for a stone of `side`, whoever is to move. */
const char *verdict_on(const struct game *game, enum side side, struct cell cell);

struct cell cell_called(const char *name);

/* "a1 b2", or "-" for none. Valid until the next call. */
const char *cells_text(const struct cell *cells, int count);

/* The identity, three rotations and four reflections of a square board. */
enum { SYMMETRY_COUNT = 8 };
struct cell cell_turned(struct cell cell, int size, int symmetry);

/* Other people's data, which lies outside the project. Skips the test if it isn't there. */
FILE *open_outside_data(const char *name);

/* One of the samples of that data in tests/vectors/. */
FILE *open_sample(const char *name);

/* Splits the next line that is not a comment at its tabs. The fields last until the next call. */
bool read_row(FILE *file, char *fields[], int count);

/* A game's moves, likewise. */
const char *moves_text(const struct game *game);
