#include "client/ui/board_ground.h"

#include <stdio.h>

#include "client/ui/large_stones.h"

/* A cell and the gaps around it, as far as they belong to the zone or the column. */
static void draw_paper_at(const struct painter *painter, struct cell cell)
{
    const struct board_layout *layout = painter->layout;
    enum paper paper = paper_under(painter, cell);
    struct area area = board_layout_cell(layout, cell);
    int margin = layout->cell_width == 1;
    bool joins_below = cell.row > layout->top_row - layout->rows + 1 &&
                       paper_under(painter, cell_at(cell.col, cell.row - 1)) == paper;
    bool joins_right = paper_under(painter, cell_at(cell.col + 1, cell.row)) == paper;
    if (paper != painter->paper)
        canvas_fill((struct area){area.y, area.x - margin,
                                  joins_below ? layout->pitch_y : area.height,
                                  (joins_right ? layout->pitch_x : area.width) + 2 * margin},
                    STYLE(INK_PLAIN, paper), " ");
}

/* With no colour, a rack is its two walls. */
static void draw_rack(const struct painter *painter)
{
    struct area all = painter->layout->area;
    struct style style = STYLE(INK_FAINT);
    canvas_fill((struct area){all.y, all.x, all.height, BOARD_GUTTER - 1}, style, " ");
    if (painter->paper == PAPER_RACK)
        return;
    canvas_fill((struct area){all.y, all.x + BOARD_GUTTER - 1, all.height, 1}, style,
                glyph("┃", "|"));
    canvas_fill((struct area){all.y, all.x + all.width - 1, all.height, 1}, style, glyph("┃", "|"));
}

static void draw_coordinates(const struct painter *painter)
{
    const struct board_layout *layout = painter->layout;
    const struct cell *cursor = painter->marks->cursor;
    const struct area all = layout->area;
    bool wooden = painter->paper == PAPER_WOOD;
    struct style usual = STYLE(wooden ? INK_GRID : INK_FAINT, painter->paper);
    struct style lit = STYLE(wooden ? INK_BLACK : INK_PLAIN, painter->paper, .bold = true);
    if (painter->paper == PAPER_RACK)
        usual.ink = lit.ink = INK_WHITE;

    for (int col = layout->first_col; col < layout->first_col + layout->cols; col++) {
        int x = area_centre(board_layout_cell(layout, cell_at(col, 0))).x;
        const char letter[] = {(char)('a' + col), '\0'};
        const char digit[] = {(char)('1' + col), '\0'};
        struct style style = cursor && cursor->col == col ? lit : usual;
        canvas_put(all.y + all.height - 1, x, style, letter);
        if (layout->has_frame)
            canvas_put(all.y, x, style, layout->is_rack && col < 9 ? digit : letter);
    }
    for (int row = layout->top_row; row > layout->top_row - layout->rows; row--) {
        int y = area_centre(board_layout_cell(layout, cell_at(0, row))).y;
        char number[16];
        snprintf(number, sizeof number, "%2d", row + 1);
        struct style style = cursor && cursor->row == row ? lit : usual;
        canvas_put(y, all.x, layout->is_rack ? STYLE(INK_FAINT) : style, number);
        if (layout->has_frame && !layout->is_rack)
            canvas_put(y, all.x + all.width - 2, style, number + (row < 9));
    }
}

/* Arrows in the corner say which ways the board goes on. */
static void draw_scroll_arrows(const struct painter *painter)
{
    const struct board_layout *layout = painter->layout;
    const struct board *board = &painter->game->board;
    const struct area all = layout->area;
    struct style style = STYLE(INK_RED, painter->paper, .bold = true);
    int bottom = all.y + all.height - 1;
    if (layout->top_row < board->height - 1)
        canvas_put(all.y, all.x + all.width - 1, style, glyph("↑", "^"));
    if (layout->top_row >= layout->rows)
        canvas_put(bottom, all.x, style, glyph("↓", "v"));
    if (layout->first_col > 0)
        canvas_put(bottom, all.x + 2, style, glyph("←", "<"));
    if (layout->first_col + layout->cols < board->width)
        canvas_put(bottom, all.x + all.width - 1, style, glyph("→", ">"));
}

static bool is_star_line(int line, int length)
{
    int inset = length >= 13 ? 3 : 2;
    return length >= 9 && (line == inset || line == length - 1 - inset);
}

static bool is_star(const struct board *board, struct cell cell)
{
    bool mid_col = 2 * cell.col == board->width - 1;
    bool mid_row = 2 * cell.row == board->height - 1;
    bool has_nine = board->width >= 19 && board->height >= 19;
    return (mid_col && mid_row) ||
           ((is_star_line(cell.col, board->width) || (has_nine && mid_col)) &&
            (is_star_line(cell.row, board->height) || (has_nine && mid_row)));
}

/* Where no paper can show the zone, its crossings are drawn as the stars otherwise are. */
static bool stands_out(const struct painter *painter, struct cell cell)
{
    return painter->has_zone && painter->paper != PAPER_WOOD ? is_in_zone(painter, cell)
                                                             : is_star(&painter->board, cell);
}

static const char *crossing_at(const struct painter *painter, struct cell cell)
{
    static const char *const crossings[3][3] = {{"└", "┴", "┘"}, {"├", "┼", "┤"}, {"┌", "┬", "┐"}};
    const struct board *board = &painter->game->board;
    bool is_small = painter->layout->pitch_y == 1;
    if (painter->uses_marks)
        return glyph("·", ".");
    if (stands_out(painter, cell))
        return glyph("╋", is_small ? "+" : "*");
    int row = (cell.row > 0) + (cell.row == board->height - 1);
    int col = (cell.col > 0) + (cell.col == board->width - 1);
    return glyph(crossings[row][col], is_small ? "." : "+");
}

static enum paper paper_between(const struct painter *painter, struct cell a, struct cell b)
{
    bool is_small = painter->layout->pitch_y == 1;
    bool is_lit = is_small ? is_in_zone(painter, a) || is_in_zone(painter, b)
                           : is_in_zone(painter, a) && is_in_zone(painter, b);
    return is_lit && painter->paper == PAPER_WOOD ? PAPER_ZONE : painter->paper;
}

/* The lines from this crossing to the right and down. */
static void draw_grid_at(const struct painter *painter, struct cell cell)
{
    const struct board_layout *layout = painter->layout;
    const struct board *board = &painter->game->board;
    struct area at = area_centre(board_layout_cell(layout, cell));
    struct style style = STYLE(painter->paper == PAPER_WOOD ? INK_GRID : INK_FAINT, painter->paper);
    struct cell right = cell_at(cell.col + 1, cell.row);
    bool is_small = layout->pitch_y == 1;
    bool is_lit = painter->paper != PAPER_WOOD && is_in_zone(painter, cell);
    canvas_put(at.y, at.x,
               STYLE(is_lit ? INK_ACCENT : style.ink, paper_at(painter, cell), .bold = is_lit),
               crossing_at(painter, cell));
    if (painter->uses_marks)
        return;

    /* A small stone may be drawn wider than its column, so it gets room on both sides. */
    if (board_layout_shows(layout, right) &&
        (!is_small || (board_is_free(board, cell) && board_is_free(board, right))))
        canvas_fill((struct area){at.y, at.x + 1, 1, layout->pitch_x - 1},
                    STYLE(style.ink, paper_between(painter, cell, right)),
                    glyph("─", is_small ? " " : "-"));
    if (cell.row > 0)
        canvas_fill((struct area){at.y + 1, at.x, layout->pitch_y - 1, 1},
                    STYLE(style.ink, paper_between(painter, cell, cell_at(cell.col, cell.row - 1))),
                    glyph("│", "|"));
}

static void draw_hole_at(const struct painter *painter, struct cell cell)
{
    struct area area = board_layout_cell(painter->layout, cell);
    struct area at = area_centre(area);
    if (painter->has_large_stones)
        large_stone_draw(area, INK_HOLE, paper_at(painter, cell));
    else if (painter->paper == PAPER_RACK)
        canvas_put(at.y, at.x, STYLE(INK_WHITE, paper_at(painter, cell)), glyph("·", "."));
    else
        canvas_put(at.y, at.x, STYLE(INK_FAINT), glyph("·", "."));
}

/* The walls to the right of this box and under it. */
static void draw_box_at(const struct painter *painter, struct cell cell)
{
    struct area box = board_layout_cell(painter->layout, cell);
    struct style style = STYLE(INK_FAINT);
    bool has_right = cell.col < painter->game->board.width - 1;
    if (has_right)
        canvas_fill((struct area){box.y, box.x + box.width, box.height, 1}, style, glyph("│", "|"));
    if (cell.row > 0)
        canvas_fill((struct area){box.y + box.height, box.x, 1, box.width}, style, glyph("─", "-"));
    if (has_right && cell.row > 0)
        canvas_put(box.y + box.height, box.x + box.width, style, glyph("┼", "+"));
}

static void draw_large_crossing_at(const struct painter *painter, struct cell cell)
{
    const struct board *board = &painter->game->board;
    struct crossing crossing = {.up = cell.row<board->height - 1, .down = cell.row> 0,
                                .left = cell.col > 0,
                                .right = cell.col < board->width - 1,
                                .is_star = stands_out(painter, cell),
                                .character = crossing_at(painter, cell)};
    large_crossing_draw(board_layout_cell(painter->layout, cell), crossing,
                        paper_at(painter, cell));
}

static void draw_lines_at(const struct painter *painter, struct cell cell)
{
    if (painter->layout->is_rack)
        draw_hole_at(painter, cell);
    else if (painter->has_large_stones)
        draw_large_crossing_at(painter, cell);
    else if (painter->uses_marks && painter->layout->pitch_y > 1)
        draw_box_at(painter, cell);
    else
        draw_grid_at(painter, cell);
}

void board_draw_ground(const struct painter *painter)
{
    canvas_fill(painter->layout->area, STYLE(INK_PLAIN, painter->paper), " ");
    for_each_cell(painter, draw_paper_at);
    if (painter->layout->is_rack)
        draw_rack(painter);
    draw_coordinates(painter);
    draw_scroll_arrows(painter);
    for_each_cell(painter, draw_lines_at);
}
