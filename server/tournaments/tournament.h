/*
 * A tournament in memory. Like a table, it has one change in flight, and its rows are only ever as
 * they were committed. What is due next follows from them alone, so a restart just looks again.
 */
#pragma once

#include "server/games/player.h"
#include "server/loop/worker.h"
#include "server/store/tournaments.h"

/* docs/hosting.md states these. */
enum {
    ROUND_ROBIN_MAX_PLAYERS = 100,
    ROUND_ROBIN_MAX_GAMES = 25000,
    TOURNAMENTS_FOR_AN_ORGANISER = 5, /* unfinished, as are the next two */
    TOURNAMENTS_FOR_A_PLAYER = 16,
    TOURNAMENTS_FOR_A_SERVER = 1000,
};

/* Ties a user to a tournament that they are in. It holds the user, which keeps a guest's name. */
struct membership {
    struct tournament *tournament;
    struct user *user;
    int number;
    struct membership *prev, *next; /* among the user's */
};

struct tournament {
    struct tournaments *all;
    struct stored_tournament rows;
    struct membership **members; /* by number; NULL for those who are out, and once it is over */
    struct tournament_request *requests; /* waiting for their turn */
    struct follow *followers;            /* a list, which news.c keeps */
    bool is_stored;                      /* until then nobody knows of it */
    int jobs;                            /* commits, starts and pairing under way */
    bool is_adjourned;                   /* since a restart, until one of its players is back */
    int64_t resumed_ms;                  /* when that was, or the restart until then; else 0 */
    int64_t paired_ms;                   /* when the no-show time began */
    int64_t pause_ends_ms;               /* 0 unless the round is over */
    int64_t retry_ms;                    /* after a failed commit */
    int swept_pairings; /* how many were decided when boards.c last read the disk */
    struct later work;
    struct timer timer;
    struct timer news_timer;
    UT_hash_handle hh;
};

struct tournaments {
    struct observer observer;
    struct tables *tables;
    struct worker *pairer; /* NULL until a Swiss needs it */
    struct tournament *by_id;
    int64_t last_id;
};

/* NULL if it isn't in memory. All that are unfinished are. */
struct tournament *tournament_by_number(const struct tournaments *all, int64_t id);

/* Has it see to its requests, its rounds and its own end, later in this turn. */
void tournament_wake(struct tournament *tournament);

static inline bool tournament_is_over(const struct tournament *tournament)
{
    return tournament->rows.info.status >= TOURNAMENT_FINISHED;
}

static inline bool tournament_is_slow(const struct tournament *tournament)
{
    return tournament->rows.info.terms.time.is_slow;
}

/* These are valid until its next change is committed, and NULL if there is none. */
const struct participant *participant_by_name(const struct tournament *tournament,
                                              const char *name);
const struct participant *participant_of_user(const struct tournament *tournament,
                                              const struct user *user);
struct pairing *pairing_of_player(const struct tournament *tournament, int round, int number);
struct pairing *pairing_of_game(const struct tournament *tournament, int64_t game);

static inline bool pairing_is_pending(const struct pairing *pairing)
{
    return pairing->outcomes[SEAT_FIRST] == OUTCOME_PENDING;
}

static inline enum seat pairing_seat_of(const struct pairing *pairing, int number)
{
    return pairing->players[SEAT_FIRST] == number ? SEAT_FIRST : SEAT_SECOND;
}

/* With RESULT_O for the first seat's win. */
enum result pairing_result(const struct pairing *pairing);

/* The caller frees it. */
struct crosstable tournament_crosstable(const struct tournament *tournament);

/* How many are in it now. */
int tournament_active_players(const struct tournament *tournament);

/* Whether its players may run out of opponents before its last round. */
bool tournament_has_too_many_rounds(const struct tournament *tournament);

/* A private one is for its organiser, its players, and those who name its room. */
bool tournament_is_visible(const struct tournament *tournament, const struct user *user,
                           const char *room);

/* `user` may be NULL. */
void tournament_set_member(struct tournament *tournament, int number, struct user *user);

/* NULL if the user isn't in that tournament. */
const struct membership *membership_in(const struct user *user, int64_t tournament);

/* Whether some tournament has yet to give them a live game. */
bool user_has_games_to_come(const struct user *user);

/* For when they may have become free to play. */
void user_wake_tournaments(const struct user *user);

const char *tournament_status_name(enum tournament_status status);
const char *early_end_name(enum early_end early_end);
