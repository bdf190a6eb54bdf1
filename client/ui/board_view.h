/* Drawing a board: noughts and crosses in boxes, stones on a grid, or discs in a rack. */
#pragma once

#include "client/ui/board_layout.h"
#include "common/rules/game.h"

/*
 * What the game doesn't say. The last move, the winning line, an opening's zone, proposed cells and
 * the latest captures are marked by themselves.
 */
struct board_marks {
    const struct cell *cursor; /* each may be NULL */
    const struct cell *hint;
    const struct cell_list *forbidden;
    const struct proposal *draft; /* shown as proposed, with the cells that it rules out */
    int rows_to_fall;             /* the last disc is still that far above its place */
};

bool board_has_large_stones(void);
void board_draw(const struct board_layout *layout, const struct game *game,
                const struct board_marks *marks);

/* A side's stone or mark as the smallest board has it, with a space each side. Returns 3. */
int board_draw_token(int y, int x, const struct rule *rule, enum side side);
