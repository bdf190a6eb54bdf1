/* A round disc out of Unicode's block characters. This is arithmetic only. */
#pragma once

#include <stdbool.h>

struct block {
    const char *character;
    bool is_inverse; /* the disc is what the character leaves blank */
};

/* A character is about twice as high as wide. The odd column gives the disc a middle one. */
static inline int disc_columns(int rows)
{
    return 2 * rows + 1;
}

/* The block that is most like this part of a disc which is `rows` high. */
struct block disc_block(int rows, int row, int column);
