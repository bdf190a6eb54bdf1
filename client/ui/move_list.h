/* A game's moves, two to a row, with its swaps, passes and captures. */
#pragma once

#include "client/ui/canvas.h"
#include "common/rules/game.h"

/* What a study adds to a move's name. */
struct move_mark {
    const char *verdict; /* "??", "?" or "" */
    bool has_variations;
};

struct move_list {
    const struct game *whole;
    const struct game *shown;      /* the same, or an earlier position of it */
    const struct move_mark *marks; /* one for each move; may be NULL */
};

int move_list_rows(const struct game *game);

/* Scrolled to the position that is shown. */
void move_list_draw(const struct move_list *list, struct area area);
