/* The chat of slow games, which waits for the other player. For the store's thread. */
#pragma once

#include "common/base/text.h"
#include "common/match/match.h"

struct db;

enum { CHAT_LINES_KEPT = 30 };

/* Drops the game's oldest line if it has too many. */
void chat_add(struct db *db, int64_t game, enum seat speaker, const char *text, bool was_heard);

/* Adds `said` lines, oldest first: all, or only those that wait for `reader`. Returns how many did.
 */
int chat_read(struct db *db, const struct match *match, enum seat reader, bool all,
              struct text *lines);

int chat_count_waiting(struct db *db, int64_t game, enum seat reader);
void chat_mark_heard(struct db *db, int64_t game, enum seat reader);
void chat_delete(struct db *db, int64_t game);
