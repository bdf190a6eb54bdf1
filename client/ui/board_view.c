#include "client/ui/board_view.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/ui/large_stones.h"

struct painter {
    const struct board_layout *layout;
    const struct game *game;
    const struct board_marks *marks;
    bool uses_marks;
    bool has_large_stones;
    enum paper paper;
    struct cell_list winning;
    struct cell_list latest; /* where a turn has two stones, both are news */
};

static bool is_wooden(const struct rule *rule)
{
    return !rule->uses_marks && canvas_has_wood();
}

bool board_has_large_stones(void)
{
    return canvas_has_unicode() && canvas_has_papers();
}

static bool is_at(const struct cell *mark, struct cell cell)
{
    return mark && cell_equal(*mark, cell);
}

static const char *token_of(const struct rule *rule, enum side side)
{
    if (rule->uses_marks)
        return side == SIDE_O ? "O" : "X";
    /* Without black and white to help, the shapes have to differ more. */
    return glyph(side == SIDE_O || is_wooden(rule) ? "●" : "○", side == SIDE_O ? "O" : "X");
}

static struct style token_style(const struct rule *rule, enum side side, enum paper paper)
{
    enum ink ink = side == SIDE_O ? INK_O : INK_X;
    if (is_wooden(rule))
        ink = side == SIDE_O ? INK_BLACK : INK_WHITE;
    else if (paper == PAPER_WIN)
        ink = INK_WHITE;
    return STYLE(ink, paper, .bold = true);
}

int board_draw_token(int y, int x, const struct rule *rule, enum side side)
{
    struct style style = token_style(rule, side, is_wooden(rule) ? PAPER_WOOD : PAPER_PLAIN);
    canvas_put(y, x, style, "   ");
    canvas_put(y, x + 1, style, token_of(rule, side));
    return 3;
}

/* Among large stones, and on a small wooden board, the cursor is a patch of colour. */
static enum paper paper_at(const struct painter *painter, struct cell cell)
{
    bool has_patch = painter->has_large_stones ||
                     (painter->paper == PAPER_WOOD && painter->layout->cell_width == 1);
    return has_patch && is_at(painter->marks->cursor, cell) ? PAPER_CURSOR : painter->paper;
}

static void draw_coordinates(const struct painter *painter)
{
    const struct board_layout *layout = painter->layout;
    const struct cell *cursor = painter->marks->cursor;
    const struct area all = layout->area;
    bool wooden = painter->paper == PAPER_WOOD;
    struct style usual = STYLE(wooden ? INK_GRID : INK_FAINT, painter->paper);
    struct style lit = STYLE(wooden ? INK_BLACK : INK_PLAIN, painter->paper, .bold = true);

    for (int col = layout->first_col; col < layout->first_col + layout->cols; col++) {
        int x = area_centre(board_layout_cell(layout, cell_at(col, 0))).x;
        const char letter[] = {(char)('a' + col), '\0'};
        struct style style = cursor && cursor->col == col ? lit : usual;
        canvas_put(all.y + all.height - 1, x, style, letter);
        if (layout->has_frame)
            canvas_put(all.y, x, style, letter);
    }
    for (int row = layout->top_row; row > layout->top_row - layout->rows; row--) {
        int y = area_centre(board_layout_cell(layout, cell_at(0, row))).y;
        char number[16];
        snprintf(number, sizeof number, "%2d", row + 1);
        struct style style = cursor && cursor->row == row ? lit : usual;
        canvas_put(y, all.x, style, number);
        if (layout->has_frame)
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

static const char *crossing_at(const struct painter *painter, struct cell cell)
{
    static const char *const crossings[3][3] = {{"└", "┴", "┘"}, {"├", "┼", "┤"}, {"┌", "┬", "┐"}};
    const struct board *board = &painter->game->board;
    bool is_small = painter->layout->pitch_y == 1;
    if (painter->uses_marks)
        return glyph("·", ".");
    if (is_star(board, cell))
        return glyph("╋", is_small ? "+" : "*");
    int row = (cell.row > 0) + (cell.row == board->height - 1);
    int col = (cell.col > 0) + (cell.col == board->width - 1);
    return glyph(crossings[row][col], is_small ? "." : "+");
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
    canvas_put(at.y, at.x, STYLE(style.ink, paper_at(painter, cell)), crossing_at(painter, cell));
    if (painter->uses_marks)
        return;

    /* A small stone may be drawn wider than its column, so it gets room on both sides. */
    if (board_layout_shows(layout, right) &&
        (!is_small || (board_is_free(board, cell) && board_is_free(board, right))))
        canvas_fill((struct area){at.y, at.x + 1, 1, layout->pitch_x - 1}, style,
                    glyph("─", is_small ? " " : "-"));
    if (cell.row > 0)
        canvas_fill((struct area){at.y + 1, at.x, layout->pitch_y - 1, 1}, style, glyph("│", "|"));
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

/* A half block is a square pixel, and a large mark is a square of them. */
static bool mark_has_pixel(enum side side, int size, int down, int across)
{
    if (down < 0 || across < 0 || down >= size || across >= size)
        return false;
    double radius = size / 2.0;
    double y = down + 0.5 - radius;
    double x = across + 0.5 - radius;
    if (side == SIDE_X)
        return fabs(fabs(x) - fabs(y)) <= (size >= 12 ? 1 : 0);
    double distance = hypot(x, y);
    return distance <= radius + 0.05 && distance > radius - (size >= 12 ? 2 : 1.05);
}

static void draw_pixel_mark(struct area box, enum side side, struct style style)
{
    int size = 2 * box.height - 2;
    int margin = (box.width - size) / 2;
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            bool upper = mark_has_pixel(side, size, 2 * y - 1, x - margin);
            bool lower = mark_has_pixel(side, size, 2 * y, x - margin);
            canvas_put(box.y + y, box.x + x, style,
                       upper && lower ? glyph("█", "#")
                       : upper        ? glyph("▀", "\"")
                       : lower        ? glyph("▄", "o")
                                      : " ");
        }
    }
}

/* Each row is centred on the cell. */
static void draw_sprite(struct area cell, const char *const rows[3], struct style style)
{
    struct area at = area_centre(cell);
    for (int i = 0; i < 3; i++)
        canvas_put(at.y - 1 + i, at.x - canvas_measure(rows[i]) / 2, style, rows[i]);
}

static void draw_mark(struct area box, enum side side, struct style style)
{
    static const char *const unicode[2][3] = {{"▄▄▄", "█   █", "▀▄▄▄▀"}, {"▄   ▄", "▀▄▀", "▄▀ ▀▄"}};
    static const char *const ascii[2][3] = {{".-.", "(   )", "'-'"}, {"\\ /", "X", "/ \\"}};
    canvas_fill(box, style, " ");
    if (box.height > 3)
        draw_pixel_mark(box, side, style);
    else
        draw_sprite(box, canvas_has_unicode() ? unicode[side] : ascii[side], style);
}

static void draw_stone(const struct painter *painter, struct cell cell, enum side side)
{
    const struct rule *rule = painter->game->variant.rule;
    struct area area = board_layout_cell(painter->layout, cell);
    struct area at = area_centre(area);
    bool wins = cell_list_has(&painter->winning, cell);
    struct style style = token_style(rule, side, wins ? PAPER_WIN : paper_at(painter, cell));
    if (painter->has_large_stones) {
        large_stone_draw(area, token_style(rule, side, painter->paper).ink, style.paper,
                         cell_list_has(&painter->latest, cell));
        return;
    }
    if (wins)
        canvas_fill(area.width == 1 ? (struct area){at.y, at.x - 1, 1, 3} : area, style, " ");

    if (painter->uses_marks && area.height > 1) {
        draw_mark(area, side, style);
    } else {
        if (area.width > 1)
            canvas_fill(area, style, " ");
        canvas_put(at.y, at.x, style, token_of(rule, side));
    }
}

static void draw_free_cell(const struct painter *painter, struct cell cell)
{
    const struct board *board = &painter->game->board;
    struct area at = area_centre(board_layout_cell(painter->layout, cell));
    enum ink ink = painter->paper == PAPER_WOOD ? INK_RED : INK_ALARM;
    struct style foul = painter->has_large_stones && painter->paper == PAPER_WOOD
                            ? STYLE(INK_WHITE, PAPER_SPOT, .bold = true)
                            : STYLE(ink, paper_at(painter, cell), .bold = true);
    if (painter->marks->forbidden && cell_list_has(painter->marks->forbidden, cell))
        canvas_put(at.y, at.x, foul, "!");
    else if (is_at(painter->marks->hint, cell))
        canvas_put(at.y, at.x, STYLE(INK_BLACK, PAPER_WIN, .bold = true), "?");
    else if (painter->marks->cursor && board->width == 3 && board->height == 3)
        canvas_put(at.y, at.x, STYLE(INK_FAINT, painter->paper),
                   (char[]){(char)('1' + cell.col + 3 * (2 - cell.row)), '\0'});
}

/* Just outside a stone; or, in a small box, between the mark and the walls. */
static void draw_beside(const struct painter *painter, struct cell cell, struct style style,
                        const char *left, const char *right)
{
    if (!board_layout_shows(painter->layout, cell))
        return;
    struct area area = board_layout_cell(painter->layout, cell);
    struct area at = area_centre(area);
    bool is_inside = painter->uses_marks && area.width > 1;
    canvas_put(at.y, area.x - !is_inside, style, left);
    canvas_put(at.y, area.x + area.width - is_inside, style, right);
}

static void draw_last_move(const struct painter *painter, struct cell cell)
{
    struct style style =
        STYLE(painter->paper == PAPER_WOOD ? INK_RED : INK_ACCENT, painter->paper, .bold = true);
    if (cell_list_has(&painter->winning, cell))
        return;
    if (painter->uses_marks && painter->layout->cell_height > 1)
        draw_beside(painter, cell, style, glyph("▸", ">"), glyph("◂", "<"));
    else
        draw_beside(painter, cell, style, "(", ")");
}

static void draw_cursor(const struct painter *painter, struct cell cell)
{
    struct area box = board_layout_cell(painter->layout, cell);
    bool wooden = painter->paper == PAPER_WOOD;
    if (!painter->uses_marks || box.height == 1) {
        /* On the last move, its marks stay and take the cursor's colour. */
        if (cell_list_has(&painter->latest, cell))
            draw_beside(painter, cell,
                        STYLE(wooden ? INK_RED : INK_ACCENT, PAPER_CURSOR, .bold = true), "(", ")");
        else
            draw_beside(painter, cell,
                        STYLE(wooden ? INK_BLACK : INK_ACCENT, wooden ? PAPER_CURSOR : PAPER_PLAIN,
                              .bold = true),
                        "[", "]");
        return;
    }
    struct style style = STYLE(INK_ACCENT, .bold = true);
    int bottom = box.y + box.height - 1;
    int right = box.x + box.width - 1;
    canvas_put(box.y, box.x, style, glyph("┏", "["));
    canvas_put(box.y, right, style, glyph("┓", "]"));
    canvas_put(bottom, box.x, style, glyph("┗", "["));
    canvas_put(bottom, right, style, glyph("┛", "]"));
}

static void draw_large_crossing_at(const struct painter *painter, struct cell cell)
{
    const struct board *board = &painter->game->board;
    struct crossing crossing = {.up = cell.row<board->height - 1, .down = cell.row> 0,
                                .left = cell.col > 0,
                                .right = cell.col < board->width - 1,
                                .is_star = is_star(board, cell),
                                .character = crossing_at(painter, cell)};
    large_crossing_draw(board_layout_cell(painter->layout, cell), crossing,
                        paper_at(painter, cell));
}

static void draw_lines_at(const struct painter *painter, struct cell cell)
{
    if (painter->has_large_stones)
        draw_large_crossing_at(painter, cell);
    else if (painter->uses_marks && painter->layout->pitch_y > 1)
        draw_box_at(painter, cell);
    else
        draw_grid_at(painter, cell);
}

static void draw_content_at(const struct painter *painter, struct cell cell)
{
    enum side side = board_stone(&painter->game->board, cell);
    if (side == SIDE_NONE)
        draw_free_cell(painter, cell);
    else
        draw_stone(painter, cell, side);
}

static void for_each_cell(const struct painter *painter,
                          void (*draw)(const struct painter *painter, struct cell cell))
{
    const struct board_layout *layout = painter->layout;
    for (int row = layout->top_row; row > layout->top_row - layout->rows; row--)
        for (int col = layout->first_col; col < layout->first_col + layout->cols; col++)
            draw(painter, cell_at(col, row));
}

void board_draw(const struct board_layout *layout, const struct game *game,
                const struct board_marks *marks)
{
    const struct rule *rule = game->variant.rule;
    struct painter painter = {.layout = layout,
                              .game = game,
                              .marks = marks,
                              .uses_marks = rule->uses_marks,
                              .has_large_stones = !rule->uses_marks && layout->cell_height > 1,
                              .paper = is_wooden(rule) ? PAPER_WOOD : PAPER_PLAIN};
    game_winning_cells(game, &painter.winning);
    for (int i = game->move_count - 1;
         i >= 0 && game_stone(game, i) == game_stone(game, game->move_count - 1); i--)
        painter.latest.cells[painter.latest.count++] = game_move(game, i);
    canvas_fill(layout->area, STYLE(INK_PLAIN, painter.paper), " ");
    draw_coordinates(&painter);
    draw_scroll_arrows(&painter);
    for_each_cell(&painter, draw_lines_at);
    for_each_cell(&painter, draw_content_at);
    if (painter.has_large_stones)
        return; /* each shows the last move and the cursor by itself */
    for (int i = 0; i < painter.latest.count; i++)
        draw_last_move(&painter, painter.latest.cells[i]);
    if (marks->cursor)
        draw_cursor(&painter, *marks->cursor);
}
