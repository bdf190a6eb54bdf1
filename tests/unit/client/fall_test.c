/* When each disc is where, with no terminal. */
#include "client/ui/fall.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(fall);

static struct game with_discs(int count)
{
    struct game game;
    game_start(&game, variant_default(rule_find("connect4")));
    for (int i = 0; i < count; i++)
        game_play(&game, cell_at(3, ROW_LOWEST_FREE));
    return game;
}

Test(fall, takes_each_disc_through_every_row_in_turn)
{
    const struct game game = with_discs(2);
    struct fall fall = {0};
    const char *seen = "";
    for (int64_t now_ms = 0, wait_ms; (wait_ms = fall_follow(&fall, &game, now_ms)) != NEVER;
         now_ms += wait_ms)
        seen = format("%s %d:%d", seen, fall.landed, fall.rows_left);
    expect_text(seen, " 0:5 0:4 0:3 0:2 0:1 1:4 1:3 1:2 1:1");
    CHECK(!fall.is_moving && fall.landed == 2);
}

Test(fall, stops_at_an_undo_and_skips_a_long_row_of_moves)
{
    struct game game = with_discs(1);
    struct fall fall = {0};
    CHECK(fall_follow(&fall, &game, 0) != NEVER);
    game = with_discs(0);
    CHECK(fall_follow(&fall, &game, 1) == NEVER && !fall.is_moving);
    game = with_discs(5);
    CHECK(fall_follow(&fall, &game, 2) == NEVER && fall.landed == 5);
}
