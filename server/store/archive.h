/* Everyone's finished games: listing them, and writing them out. */
#pragma once

#include <stdint.h>

#include "common/base/text.h"

struct db;

struct archive_query {
    const char *room; /* "" for the games in none */
    int64_t since_s;
    int64_t after; /* the last game of the previous page, or 0 */
    int limit;
};

/* The games' numbers, the latest to end first. */
void archive_list(struct db *db, const struct archive_query *query,
                  void (*found)(struct db *db, int64_t game, void *context), void *context);

/* The lowest number beyond `after` of a game, in any room, that ended since then; or 0. */
int64_t archive_next(struct db *db, int64_t after, int64_t since_s);

/* With its event, round, clock and opening. Nothing for a game that is unfinished or gone. */
void archive_write_sgf(struct db *db, int64_t game, struct text *out);
