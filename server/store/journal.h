/*
 * The progress of unfinished games. Appending is the cheapest write that SQLite has, so each change
 * is one more entry. An entry that keeps no moves stands on its own, and makes the game's older
 * entries needless.
 */
#pragma once

#include "common/match/match.h"

struct db;

struct journal_entry {
    int64_t number; /* rising, over all games */
    int64_t game;
    int kept; /* how many of the game's moves stay; `moves` follow them */
    int move_count;
    const struct cell *moves;
    struct choices choices;
    uint8_t flags;
    int64_t left_ms[2];
    int64_t adjourned_s; /* since when, or 0 */
};

/* Fills in what the match says, but for the moves. */
void journal_entry_describe(struct journal_entry *entry, const struct match *match);

/* Gives a match that has just started the entry's state. False if the rules don't allow it. */
bool journal_entry_restore(const struct journal_entry *entry, struct match *match);

/* The six columns that a journal entry and a parked game end in, for DB_WITH(). */
#define JOURNAL_STATE_VALUES(entry)                                                                \
    DB_BLOB((entry)->moves, (size_t)(entry)->move_count * sizeof(struct cell)),                    \
        DB_BLOB((entry)->choices.made, (entry)->choices.count),                                    \
        DB_INT((entry)->left_ms[SEAT_FIRST]), DB_INT((entry)->left_ms[SEAT_SECOND]),               \
        DB_INT((entry)->flags), DB_INT((entry)->adjourned_s)

void journal_append(struct db *db, const struct journal_entry *entry);
void journal_trim(struct db *db, int64_t first_needed);

/* Every entry, oldest first. Returns the first entry's number, or 0. */
int64_t journal_read(struct db *db, void (*found)(const struct journal_entry *entry, void *context),
                     void *context);

/* Reads the four columns from `column` on: moves, choices and the two times. */
struct sqlite3_stmt;
bool journal_read_position(struct sqlite3_stmt *row, int column, struct journal_entry *entry);
