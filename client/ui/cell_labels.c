#include "client/ui/cell_labels.h"

#include <stdio.h>

#include "client/ui/board_view.h"
#include "client/ui/large_stones.h"

void cell_labels_number(struct cell_labels *labels, const struct game *game,
                        const struct engine_line *line, int count)
{
    for (labels->count = 0; labels->count < count && labels->count < line->count;) {
        int ply = labels->count++;
        struct cell_label *label = &labels->items[ply];
        label->cell = line->cells[ply];
        label->side = rule_stone(game->variant.rule, game_ply(game) + ply);
        snprintf(label->text, sizeof label->text, "%u", (unsigned)(ply + 1) % 100);
    }
}

static void draw_on_wood(const struct cell_label *label, struct area area, bool has_cursor)
{
    struct area at = area_centre(area);
    enum paper paper = has_cursor ? PAPER_CURSOR : PAPER_WOOD;
    bool is_black = label->side == SIDE_O;
    if (label->side != SIDE_NONE && area.height > 1 && board_has_large_stones())
        large_stone_draw(area, is_black ? INK_BLACK : INK_WHITE, paper);
    canvas_put(at.y, at.x,
               label->side == SIDE_NONE
                   ? STYLE(INK_RED, paper, .bold = true)
                   : STYLE(INK_BLACK, PAPER_WHITE, .bold = true, .reverse = is_black),
               label->text);
}

static struct style style_off_wood(enum side side, bool is_rack)
{
    if (side == SIDE_NONE)
        return STYLE(INK_ACCENT, is_rack ? PAPER_HOLE : PAPER_PLAIN, .bold = true);
    if (is_rack)
        return STYLE(side == SIDE_O ? INK_DISC_O : INK_DISC_X, PAPER_HOLE, .bold = true);
    return STYLE(side == SIDE_O ? INK_O : INK_X, .bold = true, .reverse = true);
}

void cell_labels_draw(const struct cell_labels *labels, const struct board_layout *layout,
                      const struct game *game, const struct cell *cursor)
{
    const struct rule *rule = game->variant.rule;
    bool is_wooden = canvas_has_wood() && !rule->uses_marks && !rule_has_gravity(rule);
    /* After a capture a line may use a cell again, and its first stone there is the one to show. */
    for (int i = labels->count - 1; i >= 0; i--) {
        const struct cell_label *label = &labels->items[i];
        if (!board_is_free(&game->board, label->cell) || !board_layout_shows(layout, label->cell) ||
            canvas_measure(label->text) > layout->cell_width)
            continue;
        struct area area = board_layout_cell(layout, label->cell);
        if (is_wooden)
            draw_on_wood(label, area, cursor && cell_equal(*cursor, label->cell));
        else
            canvas_put(area_centre(area).y, area_centre(area).x,
                       style_off_wood(label->side, layout->is_rack && canvas_has_papers()),
                       label->text);
    }
}
