/*
 * Play on one device: two people, or one and the computer. Nobody need agree to anything, so undo,
 * restart and rematch act at once, at any time.
 */
#pragma once

#include "common/match/step.h"

/* The most that the computer thinks for a move, unless think= says otherwise, and for a hint. */
enum { LOCAL_THINKING_MS = 2000, LOCAL_HINT_MS = 1000 };

/* The opponent of a person who plays alone. */
struct computer {
    enum level level; /* LEVEL_NONE for two people */
    bool adapts;      /* bot=auto */
    int32_t think_ms;
};

/* All that undo has to bring back. */
struct local_game {
    struct match match;
    enum seat first_player;                    /* where the person, or the first of the two, sits */
    int64_t left_before[GAME_MAX_ACTS + 2][2]; /* the clocks before each act */
};

struct local_play {
    struct local_game now;
    struct local_game before_restart; /* which undo brings back; its id is 0 if none */
    bool has_computer;
    int64_t last_id;
};

/* What an action did. */
struct local_change {
    bool is_other_game; /* a new one, or the one before a restart; it then has no events */
    struct step step;
};

static inline enum seat local_asked_seat(const struct asked_terms *asked)
{
    return asked->wants_side && asked->side == SIDE_X ? SEAT_SECOND : SEAT_FIRST;
}

static inline struct computer local_asked_computer(const struct asked_terms *asked)
{
    return (struct computer){asked->bot_level, asked->bot_adapts,
                             asked->think_ms ? asked->think_ms : LOCAL_THINKING_MS};
}

/* Takes up a match, new or stored. Its standing goes on from game to game. */
void local_open(struct local_play *play, const struct match *match, enum seat first_player,
                bool has_computer);

/* The seat of the person who would act now: the one on turn, unless that is the computer. */
enum seat local_person(const struct local_play *play);

bool local_is_computers_turn(const struct local_play *play);

/* For bot=auto, after a game at `level`: half a step up if the person won, and down if they lost.
 */
enum level local_next_level(const struct local_play *play, enum level level);

/* When to send ACTION_TICK, or NEVER. */
int64_t local_deadline(const struct local_play *play);

/* A refused action changes nothing. Undoing a finished game takes it out of the standing. */
bool local_act(struct local_play *play, const struct action *action, int64_t now_ms,
               struct local_change *change, struct refusal *refusal);
