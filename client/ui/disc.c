#include "client/ui/disc.h"

#include <limits.h>
#include <stdint.h>

#include "common/base/macros.h"

/* A character's shape is 8 by 8 bits: a byte for each row from the top, the low bit on the left. */
enum { SIDE = 8 };

#define LOWER(eighths) (UINT64_MAX << SIDE * (SIDE - (eighths)))
#define LEFT(eighths) (UINT64_C(0x0101010101010101) * ((1 << (eighths)) - 1))

/*
 * With their inverses, these are the same set in any mirror. Nearly every terminal font has them.
 */
static const struct {
    const char *character;
    uint64_t shape;
} BLOCKS[] = {
    {" ", 0},
    {"▁", LOWER(1)},
    {"▇", LOWER(7)},
    {"▂", LOWER(2)},
    {"▆", LOWER(6)},
    {"▃", LOWER(3)},
    {"▅", LOWER(5)},
    {"▄", LOWER(4)},
    {"▏", LEFT(1)},
    {"▉", LEFT(7)},
    {"▎", LEFT(2)},
    {"▊", LEFT(6)},
    {"▍", LEFT(3)},
    {"▋", LEFT(5)},
    {"▌", LEFT(4)},
    {"▐", ~LEFT(4)},
    {"▖", LOWER(4) & LEFT(4)},
    {"▗", LOWER(4) & ~LEFT(4)},
    {"▘", ~LOWER(4) & LEFT(4)},
    {"▝", ~LOWER(4) & ~LEFT(4)},
};

/* Lengths are in sixteenths of a column, so that each bit has its centre on a whole number. */
static uint64_t true_shape(int rows, int row, int column)
{
    int radius = 2 * SIDE * rows - 1;
    uint64_t shape = 0;
    for (int bit = 0; bit < SIDE * SIDE; bit++) {
        int x = 2 * (SIDE * column + bit % SIDE) + 1 - SIDE * disc_columns(rows);
        int y = 2 * (2 * (SIDE * row + bit / SIDE) + 1 - SIDE * rows);
        shape |= (uint64_t)(x * x + y * y <= radius * radius) << bit;
    }
    return shape;
}

struct block disc_block(int rows, int row, int column)
{
    uint64_t shape = true_shape(rows, row, column);
    struct block best = {0};
    uint64_t best_shape = 0;
    int least_wrong = INT_MAX;
    for (size_t i = 0; i < COUNT_OF(BLOCKS); i++) {
        int wrong = __builtin_popcountll(shape ^ BLOCKS[i].shape);
        bool is_inverse = wrong > SIDE * SIDE / 2;
        if (is_inverse)
            wrong = SIDE * SIDE - wrong;
        /* Where a font leaves a gap around its blocks, an inverse one shows it as a hair. */
        if (wrong < least_wrong || (wrong == least_wrong && best.is_inverse && !is_inverse &&
                                    best_shape == ~BLOCKS[i].shape)) {
            best_shape = BLOCKS[i].shape;
            least_wrong = wrong;
            best = (struct block){BLOCKS[i].character, is_inverse};
        }
    }
    return best;
}
