#include "client/ui/move_list.h"

#include <stdio.h>

#include "common/base/number.h"
#include "common/rules/notation.h"

enum { COLUMN_WIDTH = 11, REMARKED_COLUMN_WIDTH = 15, NUMBER_WIDTH = 4 };

/* A stone or a pass, with what else the log says about it. */
struct entry {
    int move; /* its index, or -1 for a pass */
    int proposed;
    int declared;
    bool brought_swap;
};

static int count_entries(const struct game *game)
{
    return game->move_count + game->pass_count;
}

int move_list_rows(const struct game *game)
{
    return (count_entries(game) + 1) / 2;
}

static void list_entries(const struct game *game, struct entry entries[GAME_MAX_ACTS])
{
    struct opening_progress progress = {0};
    for (int i = 0, count = 0, moves = 0; i < game->act_count; i++) {
        struct act act = game_act_at(game, i);
        if (act.kind == ACT_STONE || act.kind == ACT_PASS)
            entries[count++] = (struct entry){.move = act.kind == ACT_STONE ? moves++ : -1,
                                              .proposed = progress.proposed};
        /* Only a choice needs the next stone's side, and it adds no entry. */
        progress = opening_advance(game->opening, progress,
                                   rule_stone(game->variant.rule, game->start.ply + count), act);
        if (act.kind == ACT_DECLARATION && count > 0)
            entries[count - 1].declared = act.declared;
        if (act.kind == ACT_CHOICE && count > 0)
            entries[count - 1].brought_swap = progress.just_swapped;
    }
}

static void describe_entry(char *remark, size_t size, const struct game *game, struct entry entry)
{
    struct cell_list captured;
    game_captured(game, entry.move, &captured);
    const char *swap = entry.brought_swap ? " swap" : "";
    if (captured.count)
        snprintf(remark, size, " %s%d", glyph("×", "%"), captured.count / 2);
    else if (entry.proposed)
        snprintf(remark, size, " of %d", entry.proposed);
    else if (entry.declared)
        snprintf(remark, size, " (%d)%s", entry.declared, swap);
    else
        snprintf(remark, size, "%s", swap);
}

static void draw_entry(const struct move_list *list, struct entry entry, int index, struct area at)
{
    const struct game *game = list->whole;
    const struct rule *rule = game->variant.rule;
    bool is_shown = index == count_entries(list->shown) - 1;
    /* The discs' red and yellow wouldn't be readable on every background. */
    enum ink ink = rule_has_gravity(rule)                                ? INK_PLAIN
                   : rule_stone(rule, game->start.ply + index) == SIDE_O ? INK_O
                                                                         : INK_X;
    struct style style = STYLE(ink, .bold = is_shown, .reverse = is_shown && game != list->shown);
    int x = at.x + NUMBER_WIDTH;
    if (entry.move < 0) {
        canvas_put(at.y, x, style, "pass");
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%3d", entry.move + 1);
    canvas_put(at.y, at.x, STYLE(INK_FAINT), text);
    x += canvas_put(at.y, x, style, cell_name(game_move(game, entry.move)).text);
    if (list->marks) {
        struct move_mark mark = list->marks[entry.move];
        x += canvas_put(at.y, x, STYLE(INK_ALARM, .bold = true), mark.verdict);
        x += canvas_put(at.y, x, STYLE(INK_ACCENT), mark.has_variations ? "+" : "");
    }
    describe_entry(text, sizeof text, game, entry);
    canvas_fit(at.y, x, at.x + at.width - x, STYLE(INK_FAINT), text);
}

void move_list_draw(const struct move_list *list, struct area area)
{
    const struct game *game = list->whole;
    struct entry entries[GAME_MAX_ACTS] = {0};
    list_entries(game, entries);
    bool has_remarks = game->opening->step_count > 0 || rule_has_captures(game->variant.rule);
    int width = (int)min64(area.width / 2, has_remarks ? REMARKED_COLUMN_WIDTH : COLUMN_WIDTH);
    int current_row = (int)max64(0, count_entries(list->shown) - 1) / 2;
    int first_row =
        (int)max64(0, min64(current_row - area.height / 2, move_list_rows(game) - area.height));
    for (int i = 2 * first_row; i < count_entries(game) && i / 2 < first_row + area.height; i++) {
        int left = i % 2 * width;
        draw_entry(list, entries[i], i,
                   (struct area){area.y + i / 2 - first_row, area.x + left, 1,
                                 i % 2 ? area.width - left : width});
    }
}
