/* Where a board goes on the screen, with no terminal. */
#include "client/ui/board_layout.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(board_layout);

static void check_layout(struct variant variant, struct area room, struct cell focus)
{
    struct board_layout layout = {0};
    struct cell hit;
    board_layout_fit(&layout, variant, true, room, focus);
    CHECK(layout.area.x + layout.area.width <= room.width);
    CHECK(layout.area.y + layout.area.height <= room.height);
    CHECK(board_layout_shows(&layout, focus));
    struct area cell = board_layout_cell(&layout, focus);
    CHECK(board_layout_hit(&layout, cell.y + cell.height - 1, cell.x + cell.width - 1, &hit));
    CHECK(cell_equal(hit, focus));

    bool could_fit = room.width >= BOARD_GUTTER + 2 * variant.width && room.height > variant.height;
    CHECK(could_fit == (layout.cols == variant.width && layout.rows == variant.height));
}

Test(board_layout, fits_every_board_in_every_room)
{
    static const char *const rules[] = {"tictactoe", "gomoku", "connect4"};
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++)
        for (int size = BOARD_MIN; size <= BOARD_MAX; size++)
            for (int width = 5; width < 200; width += 7)
                for (int height = 2; height < 70; height += 3)
                    check_layout((struct variant){rule_find(rules[rule]), (uint8_t)size,
                                                  (uint8_t)(BOARD_MAX + 3 - size), 3, false},
                                 (struct area){0, 0, height, width},
                                 cell_at(width % size, height % (BOARD_MAX + 3 - size)));
}
