/* What both ends of the Gomocup protocol share: its points, and its numbers for the rules. */
#pragma once

#include <stdint.h>

#include "common/rules/board.h"
#include "common/rules/rule.h"

/* Column and row, from 0 at the top left. As it was read, it may be off the board. */
struct gomocup_point {
    int x;
    int y;
};

struct gomocup_point gomocup_point_of(struct cell cell, int board_height);

/* False if the point is off the board. */
bool gomocup_cell_of(struct gomocup_point point, int board_width, int board_height,
                     struct cell *cell);

/* Reads `count` numbers with commas between them, and the blanks around them. They may be < 0. */
bool gomocup_scan_numbers(const char **cursor, int count, int *numbers);

/* Rule 9. No server offers it, so it is not among RULES; records and pbrain-inarow know it. */
extern const struct rule EXACT_CARO;

/* The value of INFO rule; -1 if the protocol has none for it. */
int gomocup_rule_code(const struct rule *rule);

/* The rule to play by. The code is a set of bits, and those that we don't know are passed over. */
const struct rule *gomocup_rule_of(int64_t code);
