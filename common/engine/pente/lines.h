/* What a stone on a free cell would do along one line in Pente, looked up by its neighbours. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/*
 * A line's code has a bit for each of the four cells before and the four after: the side's own
 * stones in the low byte, and the enemy's in the high one. A cell off the board has both.
 */
enum { LINE_REACH = 4, LINE_NEIGHBOURS = 2 * LINE_REACH, LINE_CODES = 1 << 2 * LINE_NEIGHBOURS };

/* What a stone would do. No field overflows when a cell's four lines are added up as `packed`. */
union prospect {
    struct {
        uint32_t worth : 8;  /* of the rows that it would be part of */
        uint32_t threes : 3; /* open ones */
        uint32_t fours : 4;  /* an open one counts twice */
        uint32_t fives : 3;
        uint32_t captures : 4;
        uint32_t attacks : 4;   /* pairs that the next stone could capture */
        uint32_t exposures : 6; /* pairs that it makes, and that the enemy can capture */
    };
    uint32_t packed;
};

void line_prospects_build(union prospect prospects[LINE_CODES]);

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
