/*
 * The progress of unfinished games. Appending is the cheapest write that SQLite has, so each change
 * is one more entry. An entry that keeps no moves is a checkpoint: it stands on its own, and makes
 * the game's older entries needless.
 */
#pragma once

#include "server/store/snapshot.h"

struct journal_entry {
    int64_t number; /* rising, over all games */
    int64_t game;
    int32_t kept; /* how many of the game's moves stay; the snapshot's moves follow them */
    struct snapshot snapshot;
};

void journal_append(struct db *db, const struct journal_entry *entry);
void journal_trim(struct db *db, int64_t first_needed);

/* Every entry, oldest first. */
void journal_read(struct db *db, void (*found)(const struct journal_entry *entry, void *context),
                  void *context);
