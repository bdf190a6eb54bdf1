#include "client/ui/board_view.h"

#include "client/ui/board_ground.h"
#include "client/ui/board_painter.h"
#include "client/ui/large_stones.h"
#include "client/ui/sprites.h"

static bool is_wooden(const struct rule *rule)
{
    return !rule->uses_marks && !rule_has_gravity(rule) && canvas_has_wood();
}

static enum paper paper_of(const struct rule *rule)
{
    if (rule_has_gravity(rule) && canvas_has_papers())
        return PAPER_RACK;
    return is_wooden(rule) ? PAPER_WOOD : PAPER_PLAIN;
}

bool board_has_large_stones(void)
{
    return canvas_has_unicode() && canvas_has_papers();
}

static const char *token_of(const struct rule *rule, enum side side)
{
    if (rule->uses_marks)
        return side == SIDE_O ? "O" : "X";
    /* Without black and white to help, the shapes have to differ more. */
    return glyph(side == SIDE_O || paper_of(rule) != PAPER_PLAIN ? "●" : "○",
                 side == SIDE_O ? "O" : "X");
}

static struct style token_style(const struct rule *rule, enum side side, enum paper paper)
{
    enum ink ink = side == SIDE_O ? INK_O : INK_X;
    if (is_wooden(rule))
        ink = side == SIDE_O ? INK_BLACK : INK_WHITE;
    else if (paper_of(rule) == PAPER_RACK)
        ink = side == SIDE_O ? INK_DISC_O : INK_DISC_X;
    else if (paper == PAPER_WIN)
        ink = INK_WHITE;
    return STYLE(ink, paper, .bold = true, .keeps_paper = paper_of(rule) == PAPER_RACK);
}

int board_draw_token(int y, int x, const struct rule *rule, enum side side)
{
    struct style style = token_style(rule, side, paper_of(rule));
    canvas_put(y, x, style, "   ");
    canvas_put(y, x + 1, style, token_of(rule, side));
    return 3;
}

static void draw_stone(const struct painter *painter, struct cell cell, enum side side)
{
    const struct rule *rule = painter->game->variant.rule;
    struct area area = board_layout_cell(painter->layout, cell);
    struct area at = area_centre(area);
    bool wins = cell_list_has(&painter->winning, cell);
    struct style style = token_style(rule, side, wins ? PAPER_WIN : paper_at(painter, cell));
    if (painter->has_large_stones) {
        enum ink ink = token_style(rule, side, painter->paper).ink;
        large_stone_draw(area, ink, style.paper);
        if (cell_list_has(&painter->latest, cell))
            large_spot_draw(area, ink, painter->layout->is_rack ? PAPER_HOLE : PAPER_SPOT);
        return;
    }
    if (wins)
        canvas_fill(area.width == 1 ? (struct area){at.y, at.x - 1, 1, 3} : area, style, " ");

    if (painter->uses_marks && area.height > 1) {
        sprite_draw_mark(area, side, style);
    } else if (area.height > 1) {
        /* Thin red lines can't be read on the rack's blue. */
        style.paper = style.paper >= PAPER_RACK ? PAPER_HOLE : style.paper;
        sprite_draw_disc(area, side, style);
    } else {
        if (area.width > 1)
            canvas_fill(area, style, " ");
        canvas_put(at.y, at.x, style, token_of(rule, side));
    }
}

/* On a large board it is a stone too, but a grey one. */
static void draw_proposed(const struct painter *painter, struct cell cell)
{
    struct area area = board_layout_cell(painter->layout, cell);
    struct area at = area_centre(area);
    bool wooden = painter->paper == PAPER_WOOD;
    enum paper paper = paper_at(painter, cell);
    if (painter->has_large_stones)
        large_stone_draw(area, wooden ? INK_FAINT : INK_ACCENT, paper);
    else
        canvas_put(at.y, at.x,
                   STYLE(wooden ? INK_BLACK : INK_ACCENT, paper == PAPER_WOOD ? PAPER_WHITE : paper,
                         .bold = true),
                   glyph("◆", "#"));
}

static bool is_ruled_out(const struct painter *painter, struct cell cell)
{
    const struct proposal *draft = painter->marks->draft;
    return draft && proposal_check_next(draft, &painter->board, cell).verdict == PROPOSAL_SYMMETRIC;
}

static void draw_free_cell(const struct painter *painter, struct cell cell)
{
    const struct board *board = &painter->game->board;
    struct area at = area_centre(board_layout_cell(painter->layout, cell));
    enum ink ink = painter->paper == PAPER_WOOD ? INK_RED : INK_ALARM;
    struct style foul = painter->has_large_stones && painter->paper == PAPER_WOOD
                            ? STYLE(INK_WHITE, PAPER_SPOT, .bold = true)
                            : STYLE(ink, paper_at(painter, cell), .bold = true);
    if (proposal_has(&painter->proposed, cell))
        draw_proposed(painter, cell);
    if (painter->marks->forbidden && cell_list_has(painter->marks->forbidden, cell))
        canvas_put(at.y, at.x, foul, "!");
    else if (is_at(painter->marks->hint, cell))
        canvas_put(at.y, at.x, STYLE(INK_BLACK, PAPER_WIN, .bold = true), "?");
    else if (is_ruled_out(painter, cell))
        canvas_put(at.y, at.x, foul, "=");
    else if (cell_list_has(&painter->captured, cell))
        canvas_put(at.y, at.x, foul, glyph("×", "%"));
    else if (painter->marks->cursor && board->width == 3 && board->height == 3 &&
             !painter->layout->is_rack)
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
    bool is_inside = area.height > 1 || (painter->uses_marks && area.width > 1);
    canvas_put(at.y, area.x - !is_inside, style, left);
    canvas_put(at.y, area.x + area.width - is_inside, style, right);
}

static void draw_last_move(const struct painter *painter, struct cell cell)
{
    enum ink ink = painter->paper == PAPER_WOOD   ? INK_RED
                   : painter->paper == PAPER_RACK ? INK_WHITE
                                                  : INK_ACCENT;
    struct style style = STYLE(ink, paper_under(painter, cell), .bold = true);
    if (cell_list_has(&painter->winning, cell))
        return;
    if (painter->layout->cell_height > 1)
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

/* In the hole where the disc would land, and in that disc's colour. */
static void draw_rack_cursor(const struct painter *painter, struct cell cell)
{
    struct area at = area_centre(board_layout_cell(painter->layout, cell));
    enum side side = game_next_stone(painter->game);
    struct style style =
        token_style(painter->game->variant.rule, side,
                    painter->has_large_stones ? PAPER_HOLE : paper_at(painter, cell));
    bool is_free = board_is_free(&painter->board, cell);
    if (is_free && !is_at(painter->marks->hint, cell) && board_layout_shows(painter->layout, cell))
        canvas_put(at.y, at.x, style, glyph("▼", "v"));
    if (!painter->has_large_stones && (!is_free || painter->paper != PAPER_RACK))
        draw_beside(painter, cell, STYLE(INK_WHITE, paper_at(painter, cell), .bold = true), "[",
                    "]");
}

static void draw_content_at(const struct painter *painter, struct cell cell)
{
    enum side side = board_stone(&painter->board, cell);
    if (side == SIDE_NONE)
        draw_free_cell(painter, cell);
    else
        draw_stone(painter, cell, side);
}

static void find_latest(struct painter *painter)
{
    const struct game *game = painter->game;
    int last = game->move_count - 1;
    game_winning_cells(game, &painter->winning);
    for (int i = last; i >= 0 && i > last - game->variant.rule->stones_per_turn &&
                       game_stone(game, i) == game_stone(game, last);
         i--)
        painter->latest.cells[painter->latest.count++] = game_move(game, i);
}

/* Of each side's last move, as the computer's answer would wipe out the player's at once. */
static void find_captured(struct painter *painter)
{
    for (int back = 1; back <= 2; back++) {
        struct cell_list taken;
        game_captured(painter->game, painter->game->move_count - back, &taken);
        for (int i = 0; i < taken.count; i++)
            painter->captured.cells[painter->captured.count++] = taken.cells[i];
    }
}

static void find_opening(struct painter *painter)
{
    const struct proposal *draft = painter->marks->draft;
    struct turn turn = game_turn(painter->game);
    painter->zone = turn.zone;
    painter->has_zone = turn.may_move && turn.zone.farthest < BOARD_MAX && !draft;
    if (draft)
        painter->proposed = *draft;
    else if (painter->game->progress.proposed)
        painter->proposed = game_proposal(painter->game);
}

static void lift_last_disc(struct painter *painter, int rows)
{
    struct cell last = game_move(painter->game, painter->game->move_count - 1);
    board_set(&painter->board, cell_at(last.col, last.row + rows),
              board_stone(&painter->board, last));
    board_set(&painter->board, last, SIDE_NONE);
}

void board_draw(const struct board_layout *layout, const struct game *game,
                const struct board_marks *marks)
{
    const struct rule *rule = game->variant.rule;
    struct painter painter = {
        .layout = layout,
        .game = game,
        .marks = marks,
        .uses_marks = rule->uses_marks,
        .has_large_stones =
            !rule->uses_marks && layout->cell_height > 1 && board_has_large_stones(),
        .paper = paper_of(rule),
        .board = game->board,
    };
    if (marks->rows_to_fall > 0)
        lift_last_disc(&painter, marks->rows_to_fall);
    else
        find_latest(&painter);
    find_captured(&painter);
    find_opening(&painter);

    board_draw_ground(&painter);
    for_each_cell(&painter, draw_content_at);

    /* A large stone shows the last move and the cursor by itself. */
    for (int i = 0; i < painter.latest.count && !painter.has_large_stones; i++)
        draw_last_move(&painter, painter.latest.cells[i]);
    if (marks->cursor && layout->is_rack)
        draw_rack_cursor(&painter, *marks->cursor);
    else if (marks->cursor && !painter.has_large_stones)
        draw_cursor(&painter, *marks->cursor);
}
