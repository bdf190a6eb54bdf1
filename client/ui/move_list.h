/* A game's moves, two to a row, with its swaps, passes and captures. */
#pragma once

#include "client/ui/canvas.h"
#include "common/rules/game.h"

struct move_list {
    const struct game *whole;
    const struct game *shown; /* the same, or an earlier position of it */

    /* Optional: whether the move with that index gets `??`. */
    bool (*is_blunder)(const void *context, int index);
    const void *context;
};

int move_list_rows(const struct game *game);

/* Scrolled to the position that is shown. */
void move_list_draw(const struct move_list *list, struct area area);
