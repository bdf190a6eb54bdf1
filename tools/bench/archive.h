/* Databases of finished games, as a server might have after years. They are kept between runs. */
#pragma once

#include "common/base/random.h"

enum { ARCHIVED_MOVES = 60, GAMES_A_PLAYER = 50, ARCHIVE_NAME_SIZE = 32 };

struct archived_name {
    char text[ARCHIVE_NAME_SIZE];
};

/* Players are numbered from the keenest down. Even numbers have accounts; odd ones are guests. */
struct archived_name archived_name(int player);

/* A guest from the keenest tenth, whose history fills several pages. */
int archived_regular(int games, struct random *random);

/* A guest whom that one often plays. */
int archived_friend(int player);

/* The path of a database with that many games, for the caller to free. Fills it if need be. */
char *archive_get(int games);
