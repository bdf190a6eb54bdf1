/* What a player can do with a turn. A game is a log of these. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/board.h"

/* Players may change sides, but never seats. The first seat starts as o. */
enum seat { SEAT_FIRST, SEAT_SECOND, SEAT_NONE };

/* At a decision in a swap opening: take a side, or place more stones and let the other choose. */
enum choice { CHOICE_O, CHOICE_X, CHOICE_MORE };

enum act_kind { ACT_STONE, ACT_CHOICE };

/* Bytes in place of enums, as a server holds thousands of logs. */
struct act {
    uint8_t kind; /* enum act_kind */
    union {
        struct cell cell; /* of a stone */
        uint8_t choice;   /* enum choice */
    };
};

static inline enum seat seat_other(enum seat seat)
{
    return seat == SEAT_FIRST ? SEAT_SECOND : SEAT_FIRST;
}

static inline bool act_equal(struct act a, struct act b)
{
    switch ((enum act_kind)a.kind) {
    case ACT_STONE:
        return b.kind == ACT_STONE && cell_equal(a.cell, b.cell);
    case ACT_CHOICE:
        return b.kind == ACT_CHOICE && a.choice == b.choice;
    }
    return false;
}
