#include "server/store/journal.h"

#include <assert.h>
#include <string.h>

#include "server/store/db.h"

/* These are stored as they are in memory. */
static_assert(sizeof(struct cell) == 2, "a move is its column and its row");
static_assert(CHOICE_O == 0 && CHOICE_X == 1 && CHOICE_MORE == 2, "choices keep their numbers");
static_assert(OFFER_DRAW == 1 && OFFER_UNDO == 2 && OFFER_RESTART == 3,
              "offers keep their numbers");

/* The flags hold four bits for each seat: whether it has acted, and its offer. */
enum { SEAT_BITS = 4, ACTED_BIT = 8, OFFER_BITS = 3 };

void journal_entry_describe(struct journal_entry *entry, const struct match *match)
{
    entry->game = match->id;
    entry->choices = game_choices(&match->game);
    entry->flags = 0;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        unsigned bits = match->offers[seat] | (match->acted[seat] ? ACTED_BIT : 0U);
        entry->flags |= (uint8_t)(bits << SEAT_BITS * seat);
        entry->left_ms[seat] = match->clock.left_ms[seat];
    }
}

bool journal_entry_restore(const struct journal_entry *entry, struct match *match)
{
    if (!match_restore(match, entry->moves, entry->move_count, entry->choices))
        return false;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        unsigned bits = (unsigned)entry->flags >> SEAT_BITS * seat;
        match->acted[seat] |= (bits & ACTED_BIT) != 0;
        match->offers[seat] = (enum offer)(bits & OFFER_BITS);
        match->clock.left_ms[seat] = entry->left_ms[seat];
    }
    return true;
}

void journal_append(struct db *db, const struct journal_entry *entry)
{
    db_run(db, "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
           DB_WITH(DB_INT(entry->number), DB_INT(entry->game), DB_INT(entry->kept),
                   JOURNAL_STATE_VALUES(entry)));
}

void journal_trim(struct db *db, int64_t first_needed)
{
    db_run(db, "DELETE FROM journal WHERE entry < ?", DB_WITH(DB_INT(first_needed)));
}

bool journal_read_position(sqlite3_stmt *row, int column, struct journal_entry *entry)
{
    entry->moves = sqlite3_column_blob(row, column);
    entry->move_count = sqlite3_column_bytes(row, column) / (int)sizeof *entry->moves;
    const void *choices = sqlite3_column_blob(row, column + 1);
    int choice_count = sqlite3_column_bytes(row, column + 1);
    entry->left_ms[SEAT_FIRST] = sqlite3_column_int64(row, column + 2);
    entry->left_ms[SEAT_SECOND] = sqlite3_column_int64(row, column + 3);
    if (choice_count > OPENING_MAX_CHOICES)
        return false;
    entry->choices = (struct choices){.count = (uint8_t)choice_count};
    if (choices)
        memcpy(entry->choices.made, choices, entry->choices.count);
    return entry->kept >= 0 && entry->kept <= BOARD_MAX_CELLS - entry->move_count;
}

int64_t journal_read(struct db *db, void (*found)(const struct journal_entry *entry, void *context),
                     void *context)
{
    sqlite3_stmt *row = db_query(db, "SELECT * FROM journal ORDER BY entry", NULL);
    while (db_next(db, row)) {
        struct journal_entry entry = {
            .number = sqlite3_column_int64(row, 0),
            .game = sqlite3_column_int64(row, 1),
            .kept = sqlite3_column_int(row, 2),
            .flags = (uint8_t)sqlite3_column_int(row, 7),
            .adjourned_s = sqlite3_column_int64(row, 8),
        };
        if (journal_read_position(row, 3, &entry))
            found(&entry, context);
        else
            db_fail(db, "journal entry %jd is malformed", (intmax_t)entry.number);
    }
    return db_integer(db, "SELECT min(entry) FROM journal", NULL);
}
