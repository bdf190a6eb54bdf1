/* Where a board's cells go on the screen. This is arithmetic only. */
#pragma once

#include "client/ui/canvas.h"
#include "common/rules/rule.h"

/* Room for a row's number, left of the board. */
enum { BOARD_GUTTER = 3 };

struct board_layout {
    int pitch_x, pitch_y; /* from one cell to the next, about 2 to 1, so that they look square */
    int cell_width, cell_height;
    bool has_frame;   /* coordinates on all four sides, not two */
    bool is_rack;     /* discs fall in it: it has numbers on the left alone, and is hit by column */
    struct area area; /* with the coordinates */

    /* The part that is shown: all, unless even the smallest drawing is too large. */
    int cols, rows;
    int first_col, top_row;
};

/*
 * Makes the largest drawing that fits, centred in `room`. A board that has to scroll stays where
 * *layout had it, as far as that keeps `focus` in sight. Plain stones have only small sizes,
 * and plain discs one more.
 */
void board_layout_fit(struct board_layout *layout, struct variant variant, bool has_large_stones,
                      struct area room, struct cell focus);

struct area board_layout_cell(const struct board_layout *layout, struct cell cell);
bool board_layout_shows(const struct board_layout *layout, struct cell cell);

/* The cell under a click. */
bool board_layout_hit(const struct board_layout *layout, int y, int x, struct cell *cell);
