/* What a player can do with a turn. A game is a log of these. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/board.h"

/* Players may change sides, but never seats. The first seat starts as o. */
enum seat { SEAT_FIRST, SEAT_SECOND, SEAT_NONE };

/* At a decision in a swap opening: take a side, or place more stones and let the other choose. */
enum choice { CHOICE_O, CHOICE_X, CHOICE_MORE };

enum act_kind {
    ACT_STONE, /* a pick among the proposed cells is one too */
    ACT_CHOICE,
    ACT_DECLARATION, /* how many cells are to be proposed */
    ACT_PROPOSAL,    /* one of the cells proposed for the next stone; they stand together */
    ACT_PASS,
};

enum { PROPOSAL_MAX = 10, DECLARATION_MAX = 8 };

/* Cells that one player offers for their next stone, and from which the other picks. */
struct proposal {
    uint8_t count;
    struct cell cells[PROPOSAL_MAX];
};

struct act {
    uint8_t kind; /* enum act_kind */
    union {
        struct cell cell; /* of a stone or a proposal */
        uint8_t choice;   /* enum choice */
        uint8_t declared;
    };
};

static inline enum seat seat_other(enum seat seat)
{
    return seat == SEAT_FIRST ? SEAT_SECOND : SEAT_FIRST;
}

/* An act in two bytes, as a server holds thousands of logs. Its cell must be on a board. */
static inline uint16_t act_pack(struct act act)
{
    int value = 0;
    switch ((enum act_kind)act.kind) {
    case ACT_STONE:
    case ACT_PROPOSAL:
        value = act.cell.row * 32 + act.cell.col;
        break;
    case ACT_CHOICE:
        value = act.choice;
        break;
    case ACT_DECLARATION:
        value = act.declared;
        break;
    case ACT_PASS:
        break;
    }
    return (uint16_t)(value * 8 + act.kind);
}

static inline struct act act_unpack(uint16_t packed)
{
    /* A choice or a declaration shares its byte with the cell's column. */
    return (struct act){.kind = packed % 8, .cell = cell_at(packed / 8 % 32, packed / 8 / 32)};
}

static inline bool act_equal(struct act a, struct act b)
{
    if (a.kind == ACT_STONE || a.kind == ACT_PROPOSAL)
        return a.kind == b.kind && cell_equal(a.cell, b.cell);
    return act_pack(a) == act_pack(b);
}
