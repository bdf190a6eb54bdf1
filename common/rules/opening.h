/*
 * Balanced openings: where the first stones may go, who places them, and who ends up with which
 * side. An opening is a short script, and each act of a game takes it one step further.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/act.h"
#include "common/rules/rule.h"

enum { OPENING_MAX_STEPS = 7, OPENING_MAX_CHOICES = 2, OPENING_COUNT = 5 };

/* How far from the centre a stone must be, in king's steps. */
struct zone {
    uint8_t nearest;
    uint8_t farthest;
};

struct opening_step {
    enum act_kind act;
    enum seat by;     /* SEAT_NONE for whoever has the side of the next stone */
    struct zone zone; /* of a stone */
    /* For a choice: how many of the following steps belong to `more`. Taking a side skips them. */
    uint8_t more_steps;
};

struct opening {
    const char *name;
    const char *summary;
    uint8_t step_count;
    struct opening_step steps[OPENING_MAX_STEPS];
};

/* The first is "none". */
extern const struct opening OPENINGS[OPENING_COUNT];

/* How far a game has come in its opening. All zero at the start. */
struct opening_progress {
    uint8_t step;
    bool swapped; /* the first seat is x */
};

/* Who must act, and what they may do. */
struct turn {
    enum seat seat;
    struct zone zone;  /* for the next stone */
    bool may_choose;   /* playing a stone instead picks that stone's side */
    bool may_ask_more; /* CHOICE_MORE is one of the options */
    bool settled;      /* no choice is left in the script */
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

bool zone_contains(struct zone zone, const struct board *board, struct cell cell);

static inline bool zone_is_everywhere(struct zone zone)
{
    return zone.nearest == 0 && zone.farthest == BOARD_MAX;
}

/* "o", "x" or "more". */
const char *choice_name(enum choice choice);
bool choice_parse(const char *word, enum choice *choice);
