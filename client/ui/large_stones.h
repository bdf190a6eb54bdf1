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

void large_stone_draw(struct area cell, enum ink ink, enum paper paper);

/* In the middle of a stone of that ink. */
void large_spot_draw(struct area cell, enum ink ink, enum paper spot);
