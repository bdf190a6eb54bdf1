/* What a stone on a free cell would do along one line in Pente, looked up by its neighbours. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/*
 * A line's code has a bit for each of the four cells before and the four after: the side's own
 * stones in the low byte, and the enemy's in the high one. A cell off the board has both.
 */
enum { LINE_REACH = 4, LINE_NEIGHBOURS = 2 * LINE_REACH, LINE_CODES = 1 << 2 * LINE_NEIGHBOURS };

/* One more stone makes the row two further on. An open four has two ways to make five. */
enum row {
    ROW_NONE,
    ROW_TWO,
    ROW_OPEN_TWO,
    ROW_THREE,
    ROW_OPEN_THREE,
    ROW_FOUR,
    ROW_OPEN_FOUR,
    ROW_FIVE,
    ROW_COUNT,
};

struct line_effect {
    uint8_t row : 3; /* enum row */
    uint8_t captures : 2;
    uint8_t attacks : 2; /* pairs that the next stone could capture */
    uint8_t exposes : 1; /* it makes a pair that the enemy can capture */
};

void line_effects_build(struct line_effect effects[LINE_CODES]);

/* The bit of the cell this many steps along the line, which is not 0. */
static inline unsigned line_bit(int steps)
{
    return 1U << (LINE_REACH + steps - (steps > 0));
}

/* The same line as the other side sees it. */
static inline uint16_t line_reversed(uint16_t code)
{
    return (uint16_t)(code << LINE_NEIGHBOURS | code >> LINE_NEIGHBOURS);
}
