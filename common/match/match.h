/*
 * A game between two players, with its clocks, offers and result.
 *
 * Once it is set up (match_start(), and for a stored one match_restore()), play changes it only by
 * events. match_step() (step.h) decides which events an action causes, and match_apply() makes one
 * happen. The server commits them in between; a client applies the ones that it is sent, and so
 * holds the same match.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/match/clock.h"
#include "common/match/policy.h"
#include "common/match/terms.h"
#include "common/rules/game.h"
#include "common/rules/opening.h"

enum { NAME_SIZE = 256 };

#define NEVER INT64_MAX

/* A grace with no limit is a century, as older clients expect a number. */
#define GRACE_UNLIMITED_MS (INT64_C(100) * 365 * 24 * 60 * 60 * 1000)

static inline bool grace_is_unlimited(int64_t left_ms)
{
    return left_ms > GRACE_UNLIMITED_MS / 2;
}

enum offer { OFFER_NONE, OFFER_DRAW, OFFER_UNDO, OFFER_RESTART, OFFER_REMATCH };

/* REASON_UNKNOWN is for an open game, and for a reason from a newer server. */
enum reason {
    REASON_UNKNOWN,
    REASON_LINE,
    REASON_FULL,
    REASON_RESIGN,
    REASON_AGREED,
    REASON_TIME,
    REASON_LEFT,
    REASON_RESTART,
    REASON_ABORTED,
    REASON_ADJUDICATED,
    REASON_CAPTURES,
    REASON_FOUL,
    REASON_PASSED,
};

/* In an adjourned game with one player back: what the end of the other's grace brings. */
enum after_grace {
    AFTER_GRACE_NOTHING, /* no grace is running */
    AFTER_GRACE_FORFEIT,
    AFTER_GRACE_CLAIM,
};

/* Where two players stand, by seat. */
struct standing {
    int64_t wins[2];
    int64_t draws;
    int32_t ratings[2]; /* in rated games */
    bool provisional[2];
};

/* Arrays of two are indexed by seat. */
struct match {
    int64_t id;
    struct terms terms;
    const struct policy *policy;
    enum result result;
    enum reason reason;
    enum offer offers[2];
    bool acted[2];
    bool gone[2];
    bool adjourned; /* since both were gone; the clocks stand */
    bool restarted; /* it was the server that went away */
    bool stalled;   /* the clock is held because a move couldn't be stored */
    enum after_grace after_grace;
    enum seat aborted_by; /* whose doing a void game was, if anyone's; only the server knows */
    int64_t grace_ends_ms[2];
    int64_t adjourned_ms;
    struct game_clock clock;
    struct standing standing;
    struct game game;
    char names[2][NAME_SIZE];
};

enum match_event_kind {
    EVENT_MOVED,
    EVENT_CHOSE,
    EVENT_DECLARED,
    EVENT_PROPOSED,
    EVENT_PASSED,
    EVENT_UNDONE,
    EVENT_SIDES, /* an undo took back a swap; changes nothing itself */
    EVENT_OFFER,
    EVENT_DECLINED,
    EVENT_WITHDRAWN,
    EVENT_OVER,
    EVENT_GONE,
    EVENT_BACK,
    EVENT_STALLED,
    EVENT_UNSTALLED,
};

struct match_event {
    enum match_event_kind kind;
    enum seat seat;     /* who did it */
    int64_t left_ms[2]; /* the clocks afterwards: an act, undone, over */
    union {
        struct cell cell;   /* moved */
        enum choice choice; /* chose */
        int declared;
        struct proposal proposal;
        int act_count;        /* undone: how many acts are left */
        enum offer offer;     /* offer, declined, withdrawn */
        int64_t attempted_ms; /* stalled: how long ago the move that failed arrived */
        struct {
            int64_t overcharge_ms; /* what a replica's clock counted of an outage */
            /* The rest is for the first one back at an adjourned game; see the policy. */
            bool resumes; /* the adjournment ends, and the other is simply gone */
            enum after_grace after_grace;
            int64_t grace_ms;
        } back;
        struct {
            int64_t grace_ms;
            int64_t silent_ms; /* how long ago anyone was last heard from */
        } gone;
        struct {
            enum result result;
            enum reason reason;
            struct standing standing;
            bool has_culprit; /* the event's seat aborted the game */
        } over;
    };
};

/* Whether it adds to the game's log. */
static inline bool event_is_act(const struct match_event *event)
{
    return event->kind == EVENT_MOVED || event->kind == EVENT_CHOSE ||
           event->kind == EVENT_DECLARED || event->kind == EVENT_PROPOSED ||
           event->kind == EVENT_PASSED;
}

/* Whether it earns an increment, as a move does. */
static inline bool event_is_turn(const struct match_event *event)
{
    return event->kind == EVENT_MOVED || event->kind == EVENT_PROPOSED ||
           event->kind == EVENT_PASSED;
}

enum reason reason_of_ending(enum ending ending);

/* The caller fills in the id, the names and the standing. */
void match_start(struct match *match, const struct terms *terms, int64_t now_ms);

/* Returns false, and changes nothing, if the event can't happen in this match. */
bool match_apply(struct match *match, const struct match_event *event, int64_t now_ms);

/* Replays a stored game in a match that has just started. False if it could not have arisen. */
bool match_restore(struct match *match, const struct cell *moves, int move_count,
                   struct choices choices);

/* For a restored game: it has stood since then, and those players are away. */
void match_restore_adjourned(struct match *match, const bool gone[2], int64_t since_ms,
                             bool restarted);

static inline bool match_is_over(const struct match *match)
{
    return match->result != RESULT_OPEN;
}

static inline bool match_both_acted(const struct match *match)
{
    return match->acted[SEAT_FIRST] && match->acted[SEAT_SECOND];
}

/* Whether both have acted, or a swap opening's stones are down. */
bool match_is_under_way(const struct match *match);

/* Whether turns are charged yet: once it is under way, or in a slow game from the start. */
bool match_clocks_started(const struct match *match);

/* Whether resigning or leaving now loses the game. Before that, it only aborts it. */
bool match_is_binding(const struct match *match);

/* Whether it is a tournament's game, lost by someone who never came to act. That isn't rated. */
bool match_is_no_show(const struct match *match);

/* For a game that is over. */
bool match_moves_ratings(const struct match *match);

/* Its seat is SEAT_NONE once the game is over. */
struct turn match_turn(const struct match *match);

/* SIDE_NONE and SEAT_NONE map to each other. */
enum side match_side_of(const struct match *match, enum seat seat);
enum seat match_seat_of(const struct match *match, enum side side);

/* The side of the player who must act. */
enum side match_next(const struct match *match);

/* The free cells that the next stone may not take, by a foul or by the opening. */
void match_forbidden(const struct match *match, struct cell_list *cells);

/* What this seat's clock shows. */
int64_t match_time_left(const struct match *match, enum seat seat, int64_t now_ms);

/* How long the player who must act still has for it, or NEVER. */
int64_t match_time_to_act(const struct match *match, int64_t now_ms);
