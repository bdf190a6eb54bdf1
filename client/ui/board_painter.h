/* What the two halves of drawing a board share: board_ground.c, and board_view.c on top of it. */
#pragma once

#include "client/ui/board_view.h"
#include "client/ui/canvas.h"

struct painter {
    const struct board_layout *layout;
    const struct game *game;
    const struct board_marks *marks;
    bool uses_marks;
    bool has_large_stones;
    enum paper paper;
    struct board board; /* the game's, with a falling disc where it now is */
    bool has_zone;
    struct zone zone;
    struct proposal proposed;
    struct cell_list captured;
    struct cell_list winning;
    struct cell_list latest; /* where a turn has two stones, both are news */
};

static inline bool is_at(const struct cell *mark, struct cell cell)
{
    return mark && cell_equal(*mark, cell);
}

static inline bool is_in_zone(const struct painter *painter, struct cell cell)
{
    return painter->has_zone && zone_contains(painter->zone, &painter->board, cell);
}

static inline enum paper paper_under(const struct painter *painter, struct cell cell)
{
    const struct cell *cursor = painter->marks->cursor;
    if (painter->paper == PAPER_RACK && cursor && cursor->col == cell.col)
        return PAPER_COLUMN;
    return painter->paper == PAPER_WOOD && is_in_zone(painter, cell) ? PAPER_ZONE : painter->paper;
}

/* Among large stones, and on a small wooden board, the cursor is a patch of colour. */
static inline enum paper paper_at(const struct painter *painter, struct cell cell)
{
    bool has_patch = (painter->has_large_stones && !painter->layout->is_rack) ||
                     (painter->paper == PAPER_WOOD && painter->layout->cell_width == 1);
    return has_patch && is_at(painter->marks->cursor, cell) ? PAPER_CURSOR
                                                            : paper_under(painter, cell);
}

static inline void for_each_cell(const struct painter *painter,
                                 void (*draw)(const struct painter *painter, struct cell cell))
{
    const struct board_layout *layout = painter->layout;
    for (int row = layout->top_row; row > layout->top_row - layout->rows; row--)
        for (int col = layout->first_col; col < layout->first_col + layout->cols; col++)
            draw(painter, cell_at(col, row));
}
