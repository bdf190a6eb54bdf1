/*
 * The simulations' checks of slow games. The books count each turn down for themselves, as
 * protocol.md describes it, where the server works with deadlines.
 */
#pragma once

#include "server/core/server.h"

enum { SLOW_BOOKS = 1024, SLOW_ACCOUNTS = 5 };

struct slow_book {
    struct match match; /* as stored; its id is 0 if no slow game has that number */
    int64_t accounts[2];
    int64_t position_bytes; /* these change with each act and each take-back */
    int64_t left_ms;        /* of this turn */
    int64_t excused_ms;     /* the most that it may have been held for a move that wasn't stored */
};

extern struct slow_book slow_books[SLOW_BOOKS]; /* by number */

/* So that a test can tell that the checks had something to check. */
extern struct slow_books_seen {
    int timeouts, timeouts_after_days_off, tournament_timeouts, stalls, full_accounts;
} slow_books_seen;

static inline bool slow_book_is_open(const struct slow_book *book)
{
    return book->match.id && !match_is_over(&book->match);
}

void slow_books_reset(void);
void slow_books_note_away(int64_t account, int64_t duration_ms);
void slow_books_note_disk(bool is_full);

/* The server has run for that long. */
void slow_books_charge(int64_t elapsed_ms);

/* How long the server must run for the turn to be lost, with the mover's days off. */
int64_t slow_book_time_to_deadline(const struct slow_book *book);

/* The least of those that are still to come, or NEVER. */
int64_t slow_books_time_to_next_deadline(void);

/* With the server settled: takes in what has happened, and checks it against the books. */
void slow_books_audit(const struct server *server, bool after_commands);

/* These two need no books, only a settled server. */
void check_slow_tables_are_in_use(const struct tables *tables);
void check_slow_quotas(void);
