/*
 * A live game: a match, its two seats and its watchers. A table has one change in flight. Requests
 * and deadlines wait their turn, and nobody hears of a change until it is committed.
 */
#pragma once

#include "common/match/step.h"
#include "server/loop/hash.h"
#include "server/loop/later.h"
#include "server/loop/timer.h"
#include "server/play/player.h"
#include "server/store/games.h"

/* Something asked of a game. It must stay in memory until it is done. */
struct request {
    struct action action;
    const struct player *player; /* NULL for the computer */
    int64_t arrived_ms;
    /* `refusal` is NULL if it went through. Its events have been sent by now. */
    void (*done)(struct request *request, const struct refusal *refusal);
    struct request *prev, *next;
};

/* The hall owns it while the game runs. After that it lasts as long as a player has it in hand. */
struct table {
    struct hall *hall;
    struct player *players[2]; /* by seat; NULL for the computer and for whoever is gone */
    struct watch *watchers;
    int watcher_count;
    struct request *requests;
    struct later work;
    int commits_in_flight;
    bool is_listed;    /* in hall->tables */
    bool needs_anchor; /* see logbook.h */
    bool is_parked;    /* the database has it as parked, until its next commit; see parking.h */
    bool counts_as_deserted;
    int64_t anchor;
    int64_t retry_ms; /* after a failed commit, when the table may act by itself again */
    struct timer timer;
    struct bot *bot;
    struct match match;
    struct identity *kept_names[2]; /* during a grace period */
    struct booking booking;
    struct table *anchor_prev, *anchor_next;
    UT_hash_handle hh;
};

/* The caller fills in the match and the booking. */
struct table *table_new(struct hall *hall);
void table_destroy(struct table *table);

/* Makes it one of the hall's running games, or stops it being one. */
void table_list(struct table *table);
void table_unlist(struct table *table);

/* A table for a game from the database, which takes over its booking. */
struct table *table_recover(struct hall *hall, struct stored_game *game);

/* Running games only. */
struct table *table_by_number(const struct hall *hall, int64_t id);

void table_submit(struct table *table, struct request *request);

/* Has the table see to its requests, its deadline and its own end, later in this turn. */
void table_wake(struct table *table);

/* Applies an event that is committed, or needn't be, and tells everyone at the table. */
void table_apply(struct table *table, const struct match_event *event);

/* Calls each seated player's `changed`. */
void table_notify(struct table *table);

/* Whether a game may be shown to a player who names this room ("" for none). */
bool booking_is_visible(const struct booking *booking, const struct player *player,
                        const char *room);
