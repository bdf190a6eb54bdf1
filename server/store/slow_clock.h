/*
 * The clock of slow games, which finds on disk those whose deadline has come.
 *
 * Its time passes only while the server runs, and goes on from where the last run left off. So
 * downtime is given back, and the system's clock may jump, with no game's row being touched.
 */
#pragma once

#include "server/loop/timer.h"
#include "server/store/store.h"
#include "server/store/stored_game.h"

struct slow_clock {
    struct store *store;
    int64_t offset_ms; /* from now_ms() */
    struct timer timer;
    bool stopped;
    void (*found)(struct stored_game *game, void *context); /* may take over the game's info */
    void *context;
};

/* At start-up, with the database to itself. */
void slow_clock_open(struct slow_clock *clock, struct store *store, struct db *db,
                     void (*found)(struct stored_game *game, void *context), void *context);

int64_t slow_clock_now(const struct slow_clock *clock);

/* As a Unix time, going by the system's clock now. */
int64_t slow_clock_date(const struct slow_clock *clock, int64_t slow_ms);

/* Once a game with that deadline is committed. */
void slow_clock_note_deadline(struct slow_clock *clock, int64_t deadline_ms);

/* Every job that stores a time on this scale calls this too, so that none is ever in the future. */
void slow_clock_store(struct db *db, int64_t now_ms);

/* Stores the time, and looks for no more games. */
void slow_clock_stop(struct slow_clock *clock);
