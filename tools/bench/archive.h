/* Databases of many games, as a server might have after years. */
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

/* The path of a database with that many games, for the caller to free. Later runs reuse it. */
char *archive_get(int games);

/* Makes a data folder that holds only accounts. Account n, from 0, has the token "accountN". */
#define ARCHIVED_TOKEN_FORMAT "account%d"
void archive_make_accounts(const char *folder, int count);

/* It signs in an account that plays in one slow game of each `stride`, starting with game 1. */
#define SLOW_ARCHIVE_TOKEN "benchmark"

/* Makes a data folder of unfinished slow games, with one to three days left in each. */
void archive_make_slow(const char *folder, int games, int stride);
