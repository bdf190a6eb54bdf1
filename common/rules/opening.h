/*
 * Balanced openings: where the first stones may go, who places them, and who ends up with which
 * side. An opening is a short script, and each act of a game takes it one step further.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/act.h"
#include "common/rules/rule.h"

enum { OPENING_MAX_STEPS = 11, OPENING_MAX_CHOICES = 5, OPENING_COUNT = 7 };

/* How far from the centre a stone must be, in king's steps. */
struct zone {
    uint8_t nearest;
    uint8_t farthest;
};

struct opening_step {
    enum act_kind act; /* ACT_PROPOSAL stands for the proposal and the pick that follows it */
    enum seat by;      /* SEAT_NONE for whoever has the side of the next stone */
    struct zone zone;  /* of a stone */
    /* For a choice: how many of the following steps belong to `more`. Taking a side skips them. */
    uint8_t more_steps;
    /* For a stone: one who hasn't just swapped may propose this many cells instead. The pick then
     * skips the following step, which is the choice that the stone would have given. */
    uint8_t or_propose;
};

struct opening {
    const char *name;
    const char *summary;
    /* One of renju's championship rules: for that game alone, and players may pass after it. */
    bool is_championship;
    uint8_t step_count;
    struct opening_step steps[OPENING_MAX_STEPS];
};

/* The first is "none". */
extern const struct opening OPENINGS[OPENING_COUNT];

/* How far a game has come in its opening. All zero at the start. */
struct opening_progress {
    uint8_t step;
    bool swapped;      /* the first seat is x */
    bool just_swapped; /* by the latest act */
    uint8_t declared;
    uint8_t proposed; /* how many cells wait for the pick */
};

/* Who must act, and what they may do. */
struct turn {
    enum seat seat;
    struct zone zone; /* for the next stone */
    bool may_move;
    bool may_choose;       /* moving or proposing instead picks the next stone's side */
    bool may_ask_more;     /* CHOICE_MORE is one of the options */
    bool may_declare;      /* from 1 to DECLARATION_MAX */
    uint8_t propose_count; /* how many cells a proposal must have; 0 if none may be made */
    bool may_pick;
    bool may_pass;
    bool settled; /* nothing but stones is left in the script */
    bool swapped;
};

/* NULL if there is none of that name. */
const struct opening *opening_find(const char *name);

/* Whether the opening can be played to its end on this variant. */
bool opening_suits(const struct opening *opening, struct variant variant);

/* Also answers once the script has run out. `stone` is the side of the next stone. */
struct turn opening_turn(const struct opening *opening, struct opening_progress progress,
                         enum side stone);

/* The act must be one that opening_turn() allows. */
struct opening_progress opening_advance(const struct opening *opening,
                                        struct opening_progress progress, enum side stone,
                                        struct act act);

/* What a player who may choose, and acts in another way, has chosen. */
static inline enum choice choice_of_side(enum side stone)
{
    return stone == SIDE_O ? CHOICE_O : CHOICE_X;
}

bool zone_contains(struct zone zone, const struct board *board, struct cell cell);

static inline bool zone_is_everywhere(struct zone zone)
{
    return zone.nearest == 0 && zone.farthest == BOARD_MAX;
}

/* "o", "x" or "more". */
const char *choice_name(enum choice choice);
bool choice_parse(const char *word, enum choice *choice);
