/*
 * The board as the Gomocup protocol has it: stones are "mine" or "the opponent's", not black or
 * white, and a manager may set them up in any order and number.
 */
#pragma once

#include "common/base/problem.h"
#include "common/rules/game.h"
#include "common/wire/gomocup.h"

/* The protocol's own numbers. A spent stone belongs to an earlier five of a continuous game. */
enum owner { OWNER_BRAIN = 1, OWNER_OPPONENT = 2, OWNER_SPENT = 3 };

struct stone {
    struct cell cell;
    enum owner owner;
};

struct stones {
    uint8_t width; /* 0 until START */
    uint8_t height;
    int count;
    struct stone placed[BOARD_MAX_CELLS];
};

/* Each fails, and changes nothing, if the point won't do. */
bool stones_add(struct stones *stones, struct gomocup_point point, enum owner owner,
                struct problem *problem);
bool stones_remove(struct stones *stones, struct gomocup_point point, struct problem *problem);

/* The position with the brain to move, for the engine: it has no list of moves. */
void stones_to_game(const struct stones *stones, const struct rule *rule, struct game *game);
