/* Everything that is live on the server: who is here, who is waiting, and the running games. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/problem.h"
#include "common/base/text.h"

struct db;
struct player;

struct hall_settings {
    int64_t grace_ms;
    int64_t rate;          /* commands a second; 0 for no limit */
    int64_t max_deserted;  /* see parking.h */
    int64_t commit_gap_us; /* see store.h */
    bool members_only;
    bool cheap_passwords; /* for tests, which can't spare 64 MiB and a tenth of a second for each */
};

struct hall {
    struct hall_settings settings;
    struct store *store;
    struct computer *computer;
    struct passwords *passwords;
    struct parking *parking;
    bool closing; /* nothing more may happen to any game */

    struct player *players;      /* a list, by number */
    struct identity *identities; /* a table, by name */
    struct table *tables;        /* a table of the unfinished games, by number */
    struct seek *seeks;          /* a list, by number */
    struct pool *pools;          /* a table of the same seeks, by whom they would suit */
    struct ban *bans;            /* a table */
    struct throttle *throttles;  /* a table */

    int64_t last_game;
    int64_t last_seek;
    int64_t last_guest;
    int64_t reserved_guests; /* numbers up to this are stored as used */

    /* See logbook.h. */
    struct table *by_anchor;
    int64_t next_entry;
    int64_t first_entry;
    int commits_since_trim;

    struct text scratch; /* for building a line that is sent at once */
};

/* Takes over the database, and adjourns the unfinished games that it holds. */
struct hall *hall_open(struct db *db, const struct hall_settings *settings,
                       struct problem *problem);

int64_t hall_new_guest_number(struct hall *hall);

/* Stops the clocks and the computer. Commands that are under way will still finish. */
void hall_begin_closing(struct hall *hall);

/* Whether no thread has work of the hall's. */
bool hall_is_quiet(const struct hall *hall);

/* It must be quiet, and have no players. */
void hall_free(struct hall *hall);
