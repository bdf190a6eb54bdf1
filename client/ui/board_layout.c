#include "client/ui/board_layout.h"

#include "client/ui/disc.h"

enum {
    LARGEST_MARK_HEIGHT = 13,
    LARGEST_STONE_HEIGHT = 5,
    PLAIN_DISC_HEIGHT = 3,
    SCROLL_MARGIN = 2
};

static int clamp(int value, int low, int high)
{
    return value > high ? high : value < low ? low : value;
}

/* Size 0 is one character for a cell. */
static void take_size(struct board_layout *layout, bool uses_marks, bool has_large_stones, int size)
{
    bool is_plain_disc = layout->is_rack && size == PLAIN_DISC_HEIGHT - 1;
    if (!uses_marks && size > 0 && (has_large_stones || is_plain_disc)) {
        layout->cell_height = layout->pitch_y = size + 1;
        layout->cell_width = layout->pitch_x = disc_columns(size + 1);
        return;
    }
    layout->cell_height = size < 2 ? 1 : size + 1;
    layout->pitch_y = uses_marks && size >= 2 ? size + 2 : size + 1;
    layout->pitch_x = 2 * layout->pitch_y + (uses_marks && size >= 3);
    layout->cell_width = layout->pitch_x - 1;
}

static void measure(struct board_layout *layout)
{
    int gap = layout->pitch_x - layout->cell_width;
    int right_margin = layout->is_rack ? 1 : layout->has_frame ? BOARD_GUTTER : gap;
    layout->area.width = BOARD_GUTTER + layout->cols * layout->pitch_x - gap + right_margin;
    layout->area.height =
        1 + layout->has_frame + (layout->rows - 1) * layout->pitch_y + layout->cell_height;
}

static bool fits(struct board_layout *layout, struct area room)
{
    measure(layout);
    return layout->area.width <= room.width && layout->area.height <= room.height;
}

/* The first of `shown` places out of `all`, moved just enough to keep `focus` clear of the edge. */
static int scroll_to(int first, int focus, int shown, int all)
{
    int margin = shown > 2 * SCROLL_MARGIN ? SCROLL_MARGIN : 0;
    return clamp(clamp(first, focus + margin - shown + 1, focus - margin), 0, all - shown);
}

void board_layout_fit(struct board_layout *layout, struct variant variant, bool has_large_stones,
                      struct area room, struct cell focus)
{
    bool uses_marks = variant.rule->uses_marks;
    int bottom_row = layout->top_row - layout->rows + 1;
    layout->cols = variant.width;
    layout->rows = variant.height;
    layout->has_frame = false;
    layout->is_rack = rule_has_gravity(variant.rule);
    int size = uses_marks         ? LARGEST_MARK_HEIGHT - 1
               : has_large_stones ? LARGEST_STONE_HEIGHT - 1
               : layout->is_rack  ? PLAIN_DISC_HEIGHT - 1
                                  : 1;
    do
        take_size(layout, uses_marks, has_large_stones, size);
    while (!fits(layout, room) && size-- > 0);

    if (size < 0) {
        layout->cols = clamp((room.width - BOARD_GUTTER) / 2, 1, variant.width);
        layout->rows = clamp(room.height - 1, 1, variant.height);
    } else if (!uses_marks) {
        layout->has_frame = true;
        layout->has_frame = fits(layout, room);
    }
    measure(layout);
    layout->first_col = scroll_to(layout->first_col, focus.col, layout->cols, variant.width);
    layout->top_row =
        scroll_to(bottom_row, focus.row, layout->rows, variant.height) + layout->rows - 1;
    layout->area.y = room.y + clamp((room.height - layout->area.height) / 2, 0, room.height);
    layout->area.x = room.x + clamp((room.width - layout->area.width) / 2, 0, room.width);
}

struct area board_layout_cell(const struct board_layout *layout, struct cell cell)
{
    return (struct area){
        .y = layout->area.y + layout->has_frame + (layout->top_row - cell.row) * layout->pitch_y,
        .x = layout->area.x + BOARD_GUTTER + (cell.col - layout->first_col) * layout->pitch_x,
        .height = layout->cell_height,
        .width = layout->cell_width,
    };
}

bool board_layout_shows(const struct board_layout *layout, struct cell cell)
{
    return cell.col >= layout->first_col && cell.col < layout->first_col + layout->cols &&
           cell.row <= layout->top_row && cell.row > layout->top_row - layout->rows;
}

bool board_layout_hit(const struct board_layout *layout, int y, int x, struct cell *cell)
{
    struct area first = board_layout_cell(layout, cell_at(layout->first_col, layout->top_row));
    int down = y - first.y;
    int across = x - first.x;
    if (layout->is_rack && y >= layout->area.y && y < layout->area.y + layout->area.height)
        down = clamp(down / layout->pitch_y, 0, layout->rows - 1) * layout->pitch_y;
    /* A click between two rows could mean either, and a move can't be taken back. */
    if (layout->pitch_x == 0 || down < 0 || across < 0 || down / layout->pitch_y >= layout->rows ||
        across / layout->pitch_x >= layout->cols || down % layout->pitch_y >= layout->cell_height)
        return false;
    *cell = cell_at(layout->first_col + across / layout->pitch_x,
                    layout->top_row - down / layout->pitch_y);
    return true;
}
