/* One cell of a board whose cells are two rows high or more: a crossing, or a stone. */
#pragma once

#include "client/ui/canvas.h"

/* Which ways the lines go from a crossing. */
struct crossing {
    bool up, down, left, right;
    bool is_star;
    const char *character; /* as a small board has it */
};

void large_crossing_draw(struct area cell, struct crossing crossing, enum paper paper);

/* The last move has a spot. */
void large_stone_draw(struct area cell, enum ink ink, enum paper paper, bool is_last);
