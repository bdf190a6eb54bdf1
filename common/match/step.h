/* The referee: what follows from a player's action, or from time passing. */
#pragma once

#include "common/match/match.h"
#include "common/match/refusal.h"

enum action_kind {
    ACTION_MOVE,
    ACTION_CHOOSE,
    ACTION_DECLARE,
    ACTION_PROPOSE,
    ACTION_PICK,
    ACTION_PASS,
    ACTION_OFFER, /* or accept, if the opponent has offered the same */
    ACTION_DECLINE,
    ACTION_WITHDRAW,
    ACTION_RESIGN,
    ACTION_CLAIM,
    ACTION_ADJUDICATE, /* an organiser's or the operator's: ends the game */
    ACTION_TICK,       /* nobody's; ends the game if match_deadline() has passed */
};

struct action {
    enum action_kind kind;
    enum seat seat;
    struct cell cell;   /* move, where it may be a column alone; pick */
    int number;         /* move: which it must be, from 1; 0 for whichever is next */
    enum choice choice; /* choose */
    int declared;
    struct proposal proposal;
    enum offer offer;    /* offer */
    enum result verdict; /* adjudicate: RESULT_O is the first seat's win, whatever its side */
};

/* Whether it would add to the game's log. */
static inline bool action_is_act(const struct action *action)
{
    return action->kind <= ACTION_PASS;
}

/* Whether the players have agreed on another game, and how they sit in it. */
enum next_game { NEXT_GAME_NONE, NEXT_GAME_SAME_SEATS, NEXT_GAME_OTHER_SEATS };

enum { STEP_MAX_EVENTS = 5 };

struct step {
    int event_count; /* may be 0, as when a move is sent twice */
    struct match_event events[STEP_MAX_EVENTS];
    enum next_game next_game;
};

/*
 * Applies the action to the match, and lists the events that it took. A refused action changes
 * nothing. To see what would happen, step a copy. Run ACTION_TICK first if the deadline has passed.
 */
bool match_step(struct match *match, const struct action *action, int64_t now_ms, struct step *step,
                struct refusal *refusal);

/* Whether that act could be made now. */
bool match_check_act(const struct match *match, const struct action *action,
                     struct refusal *refusal);

/* The same, for a move by this seat. */
bool match_check_move(const struct match *match, enum seat seat, struct cell cell,
                      struct refusal *refusal);

/* Returns false. */
bool refuse_game_over(struct refusal *refusal);

/* Whether this seat could call the game off now. */
bool match_check_claim(const struct match *match, enum seat seat, int64_t now_ms,
                       struct refusal *refusal);

/* The event for a player who is back. `grace_ms` is what the server allows an absent player. */
struct match_event match_return_event(const struct match *match, enum seat seat, int64_t grace_ms,
                                      int64_t now_ms);

/* When the game ends if nobody does anything, or NEVER. */
int64_t match_deadline(const struct match *match);
