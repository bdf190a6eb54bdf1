/*
 * Balanced openings: where the first stones may go, who places them, and who ends up with which
 * side. An opening is a row of data. Taraguchi-10 would be a longer row of zones and decisions,
 * plus one new kind of decision for its ten offered stones.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/game.h"

/* Players may change sides, but never seats. The first seat starts as o. */
enum seat { SEAT_FIRST, SEAT_SECOND, SEAT_NONE };

enum choice { CHOICE_O, CHOICE_X, CHOICE_MORE };

enum { OPENING_MAX_ZONES = 3, OPENING_MAX_DECISIONS = 2, OPENING_COUNT = 5 };

/* How far from the centre a stone must be, in king's steps. */
struct zone {
    uint8_t nearest;
    uint8_t farthest;
};

/* Once one player has placed stones up to `after_moves`, the other picks a side. */
struct decision {
    uint8_t after_moves;
    bool may_ask_more; /* or instead places the stones up to the next decision */
};

struct opening {
    const char *name;
    const char *summary;
    uint8_t zone_count;
    struct zone zones[OPENING_MAX_ZONES];
    uint8_t decision_count;
    struct decision decisions[OPENING_MAX_DECISIONS];
};

/* The first is "none". */
extern const struct opening OPENINGS[OPENING_COUNT];

/* The decisions made so far. */
struct choices {
    uint8_t count;
    uint8_t made[OPENING_MAX_DECISIONS]; /* enum choice */
};

/* Who must act, and how. Playing a stone when `may_choose` picks that stone's side. */
struct duty {
    enum seat seat;
    bool may_choose;
    bool may_ask_more;
    bool settled; /* no decision is left */
    bool swapped; /* the first seat is x */
};

static inline enum seat seat_other(enum seat seat)
{
    return seat == SEAT_FIRST ? SEAT_SECOND : SEAT_FIRST;
}

/* NULL if there is none of that name. */
const struct opening *opening_find(const char *name);

/* Whether the opening can be played to its end on this variant. */
bool opening_suits(const struct opening *opening, struct variant variant);

/* The duty after `move_count` moves. Choices that come later in the game are ignored. */
struct duty opening_duty(const struct opening *opening, const struct rule *rule,
                         struct choices choices, int move_count);

/* The choices that still stand when the game is taken back to `move_count` moves. */
struct choices opening_rewind(const struct opening *opening, struct choices choices,
                              int move_count);

/* Whether the game's next stone may go on `cell`, as far as the opening cares. */
bool opening_allows(const struct opening *opening, const struct game *game, struct cell cell);

/* "o", "x" or "more". */
const char *choice_name(enum choice choice);
bool choice_parse(const char *word, enum choice *choice);
