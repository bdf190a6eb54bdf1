/*
 * A table is a game in memory: its match, its two seats and its watchers. docs/development.md
 * follows one from its start to the disk. This file has the types; runner.h makes things happen.
 */
#pragma once

#include "common/base/text.h"
#include "common/match/step.h"
#include "server/loop/hash.h"
#include "server/loop/later.h"
#include "server/loop/timer.h"
#include "server/store/saved_game.h"
#include "server/store/slow_clock.h"
#include "server/users/user.h"

struct player;

/* Something asked of a game. It must stay in memory until it is done. */
struct request {
    struct action action;
    const struct player *player; /* NULL for the computer */
    int64_t arrived_ms;
    int64_t stored_seek, slow_game; /* what came of asking for a slow game: one or the other */
    /* `refusal` is NULL if it went through. Its events have been sent by now. */
    void (*done)(struct request *request, const struct refusal *refusal);
    struct request *prev, *next;
};

/* Whatever plays a seat from within the server: the computer. */
struct agent {
    void (*consider)(struct agent *agent); /* the table has nothing else to do */
    void (*leave)(struct agent *agent);    /* the table is being freed */
};

/* A seat belongs to a user, who is present while any player has it in hand. Nobody has a slow
 * game in hand; see listeners.h. */
struct table_seat {
    struct table *table;
    enum seat index;
    /* The seat holds it (user.h), which keeps a guest's name. NULL once the game is over, for the
     * computer, and for a guest who is away from an adjourned game. */
    struct user *user;
    /* What its last user had used, for the next to go on from. A game from the disk has none. */
    struct user_usage usage;
    bool has_usage;
    struct player *players; /* a list, which seat.c keeps */
    struct agent *agent;
    struct address_record *address; /* held: where it was last taken from, or NULL */
    int64_t owed_ms;                /* see away.h */
    struct table_seat *prev, *next; /* among the user's */
};

enum table_state {
    TABLE_STARTING, /* its start is being committed, and nobody has been told */
    TABLE_RUNNING,  /* adjourned or not */
    TABLE_FINISHED, /* it lasts for as long as a player has it in hand */
};

struct table {
    struct tables *tables;
    enum table_state state;
    struct table_seat seats[2];
    struct watch *watchers; /* a list, which watch.c keeps */
    int watcher_count;
    int pickers;              /* players who have picked it for the command in progress */
    struct request *requests; /* waiting for their turn */
    struct saved_game *saved;
    struct later work;
    struct timer timer;
    int64_t retry_ms;       /* after a failed commit, when the table may act by itself again */
    int64_t stall_check_ms; /* while its clock is stopped for storage: when to try a write */
    struct game_info info;
    struct match match;
    UT_hash_handle hh;
};

/* A player who asks for a game, or agrees to one. */
struct applicant {
    const struct player *player;
    bool is_rated;
    bool against_computer;
    bool takes_stored_seek;
};

/* How a higher floor hears of every game, whoever started it. Any callback may be NULL. */
struct observer {
    /* These two are for the games that players ask for themselves; see start.h. */
    bool (*admit)(const struct observer *observer, const struct applicant *applicant,
                  struct refusal *refusal);
    bool (*wants_swap)(const struct observer *observer, const struct terms *terms,
                       struct user *const users[2]);
    /* A table has come into play: it has just been announced, or is live and read from disk. */
    void (*opened)(struct observer *observer, struct table *table);
    /* A game is ending. This runs on the store's thread, and shares the fate of the result. */
    void (*store_end)(const struct observer *observer, struct db *db,
                      const struct stored_game *game);
    /* That is committed and announced. A seat may have no user; its player key is in the info. */
    void (*ended)(struct observer *observer, struct table *table);
    struct observer *next;
};

/* All the tables. */
struct tables {
    struct table *running; /* a hash table, by number and in that order */
    int64_t newest;        /* the highest number that it has held */
    struct table *slow;    /* likewise, in no order: the few slow games that are in use */
    struct slow_clock slow_clock;
    struct absence *absences; /* a hash table, which away.c keeps */
    struct store *store;
    struct saved_games *saved;
    struct sweep *sweep;
    struct users *users;
    struct observer *observers; /* all added at start-up, as the store's thread reads the list */
    struct observer quota;
    void (*run)(struct table *table); /* runner.c's; see table_wake() */
    int64_t grace_ms;
    bool closing;        /* nothing more may happen to any game */
    struct text scratch; /* for lines that are sent at once */
};

static inline bool table_is_slow(const struct table *table)
{
    return table->match.terms.time.is_slow;
}

/* Running games only. */
struct table *table_by_number(const struct tables *tables, int64_t id);

/* Has the table see to its requests, its deadline and its own end, later in this turn. */
void table_wake(struct table *table);

void table_submit(struct table *table, struct request *request);

/* `user` may be NULL. */
void table_seat_set_user(struct table_seat *seat, struct user *user);

/* `address` may be NULL. */
void table_seat_set_address(struct table_seat *seat, struct address_record *address);

/* The account that the seat's results are stored under, or 0. */
int64_t table_seat_account(const struct table_seat *seat);

/* Whether the start of a live game of theirs is being committed. */
bool user_is_joining(const struct user *user);

/* An account's seat in its running live game, or NULL. */
struct table_seat *user_running_seat(const struct user *user);
