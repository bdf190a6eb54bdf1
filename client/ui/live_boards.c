#include "client/ui/live_boards.h"

#include "client/ui/board_view.h"
#include "client/ui/terminal.h"
#include "common/base/number.h"

enum { LEAST_WIDTH = 20, GAP = 2 };

struct grid {
    int across, down;
};

/* By the smallest drawing: two columns a cell, with coordinates and a row for the names. */
static struct grid grid_for(const struct model *model, struct area area)
{
    const struct tournament_summary *summary = &model->tournament.summary;
    int width = (int)max64(LEAST_WIDTH, 2 * summary->board_width + BOARD_GUTTER + GAP);
    struct grid grid = {.across = (int)max64(1, min64(VIEW_MAX_BOARDS, area.width / width))};
    grid.down = (int)max64(
        1, min64(VIEW_MAX_BOARDS / grid.across, area.height / (summary->board_height + 4)));
    return grid;
}

int live_boards_capacity(const struct model *model, struct area area)
{
    struct grid grid = grid_for(model, area);
    return grid.across * grid.down;
}

static void draw_board(const struct match *match, bool is_selected, struct area area)
{
    const struct game *game = &match->game;
    struct text names = {0};
    enum seat o = match_seat_of(match, SIDE_O);
    text_addf(&names, "%s%s - %s", is_selected ? glyph("▸ ", "> ") : "", match->names[o],
              match->names[seat_other(o)]);
    struct board_layout layout = {0};
    board_layout_fit(&layout, match->terms.variant, false,
                     (struct area){area.y + 1, area.x, area.height - 1, area.width},
                     game->move_count ? game_move(game, game->move_count - 1)
                                      : board_centre(&game->board));
    canvas_centre(layout.area.y - 1, area,
                  STYLE(is_selected ? INK_ACCENT : INK_PLAIN, .bold = is_selected), names.bytes);
    board_draw(&layout, game, &(struct board_marks){0});
    text_free(&names);
}

void live_boards_draw(const struct model *model, int count, int selected, int first,
                      struct area area)
{
    int across = (int)max64(1, min64(count, grid_for(model, area).across));
    int width = area.width / across;
    int height = area.height / (int)max64(1, (count + across - 1) / across);
    for (int i = 0; i < count; i++) {
        struct area cell = {area.y + i / across * height, area.x + i % across * width, height,
                            width};
        canvas_hotspot(cell, PRESS_ROW + first + i);
        if (model->boards[i].is_known)
            draw_board(&model->boards[i].match, i == selected, cell);
    }
}
