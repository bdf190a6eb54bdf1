#include <string.h>

#include "common/base/macros.h"
#include "common/engine/task.h"
#include "common/rules/notation.h"
#include "common/rules/renju.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"
#include "tests/unit/common/thinking.h"

SUITE(engine_championship, .init = start_engine, .fini = stop_engine);

static const char *const CHAMPIONSHIP[] = {"taraguchi10", "soosyrv8"};

enum { NODES = 60000 };

static struct game opened(const char *opening, const char *cells)
{
    struct game game;
    game_start_opening(&game, variant_default(rule_find("renju")), opening_find(opening));
    play_cells(&game, cells);
    return game;
}

static struct game with_fifths(const char *cells, const char *first, const char *second)
{
    struct game game = opened("soosyrv8", cells);
    struct proposal proposal = {2, {cell_called(first), cell_called(second)}};
    CHECK(game_declare(&game, 2) && game_propose(&game, &proposal));
    return game;
}

static int64_t tick(void *ticks)
{
    return ++*(int64_t *)ticks;
}

Test(engine_championship, takes_each_step_legally_however_short_the_time)
{
    for (int i = 0; i < 20; i++) {
        struct game game = opened(CHAMPIONSHIP[i % 2], "");
        struct random random = {(uint64_t)i};
        while (game.move_count < 7) {
            int64_t ticks = 0;
            struct engine_request request = {.game = &game,
                                             .level = 1 + i / 2 % 5,
                                             .seed = random_next(&random),
                                             .budget_ms = i < 10 ? 0 : 10,
                                             .elapsed_ms = tick,
                                             .context = &ticks};
            struct engine_decision decision = engine_decide(engine, &request);
            /* A choice made for it leads to the steps that it would have avoided. */
            if (random_below(&random, 2) ||
                !game_choose(&game, (enum choice)random_below(&random, 2)))
                CHECK(engine_decision_play(&decision, &game), "game %d, act %d", i, game.act_count);
            CHECK(ticks <= request.budget_ms + 2, "%d", (int)ticks);
        }
    }
}

Test(engine_championship, the_referee_takes_each_action_of_a_task)
{
    static struct engine_task task = {.memory_bytes = 1};
    unsigned kinds = 0;
    for (size_t i = 0; i < COUNT_OF(CHAMPIONSHIP) * 2; i++) {
        struct terms terms = {.variant = variant_default(rule_find("renju")),
                              .opening = opening_find(CHAMPIONSHIP[i % 2])};
        struct match match;
        match_start(&match, &terms, 0);
        while (match.game.move_count < 6) {
            struct step step;
            struct refusal refusal;
            engine_task_prepare(&task, &match, (struct search_options){2, i, NEVER, 1}, 0);
            engine_task_run(&task);
            struct action action = engine_task_action(&task);
            CHECK(match_step(&match, &action, 0, &step, &refusal), "%s", refusal.why.text);
            kinds |= 1U << action.kind;
        }
    }
    engine_task_free(&task);
    expect_number(kinds, (1U << ACTION_PASS) - 1);
}

Test(engine_championship, offers_ten_after_a_weak_fourth_and_swaps_after_a_weak_third)
{
    struct game game = opened("taraguchi10", "h8 i9 i7 e11");
    struct engine_decision decision = decide(&game, 5, 1, NODES);
    CHECK(decision.act == ACT_PROPOSAL && engine_decision_play(&decision, &game));

    game = opened("taraguchi10", "h8 i9 f6 i8");
    decision = decide(&game, 5, 1, NODES);
    CHECK(decision.act == ACT_CHOICE && decision.choice == CHOICE_X);
}

Test(engine_championship, declares_many_where_black_is_strong_and_takes_black_if_few_are)
{
    struct game strong = opened("soosyrv8", "h8 i9 i7 e11"),
                weak = opened("soosyrv8", "h8 i9 f6 i8");
    CHECK(decide(&strong, 5, 1, NODES).declared >= 7 && decide(&weak, 5, 1, NODES).declared <= 2);
    CHECK(game_declare(&strong, 1) && game_declare(&weak, 8));
    CHECK(decide(&strong, 5, 1, NODES).act == ACT_PROPOSAL);
    struct engine_decision decision = decide(&weak, 5, 1, NODES);
    CHECK(decision.act == ACT_CHOICE && decision.choice == CHOICE_X);
}

Test(engine_championship, offers_no_twins_about_an_axis_between_cells)
{
    for (int level = 1; level <= 5; level++) {
        struct game game = opened("taraguchi10", "h8 h9 h7 h6");
        struct game offers = opened("soosyrv8", "h8 h9 h7 h6");
        CHECK(game_declare(&offers, 8) && game_choose(&offers, CHOICE_O));
        struct engine_decision decision = decide(&offers, level, 1, NODES / 4);
        CHECK(decision.proposal.count == 8 && engine_decision_play(&decision, &offers));
        decision = decide(&game, level, 1, NODES / 4);
        CHECK(engine_decision_play(&decision, &game));
    }
}

Test(engine_championship, picks_the_fifth_that_is_worse_for_black)
{
    for (int level = 3; level <= 5; level++) {
        struct game game = with_fifths("h8 i9 i7 g9", "h9", "a1");
        expect_text(cell_name(decide(&game, level, 1, NODES).cell).text, "a1");
        game = with_fifths("h8 i9 i7 g9", "a1", "h9");
        expect_text(cell_name(decide(&game, level, 1, NODES).cell).text, "a1");
    }
}

static struct game past_the_opening(void)
{
    struct game game = opened("taraguchi10", "h8 i9 i7 g9 h9 h7");
    CHECK(game_turn(&game).may_pass);
    return game;
}

Test(engine_championship, passes_when_only_fouls_are_left)
{
    struct game game = past_the_opening();
    for (int i = 0; i < 15 * 15; i++)
        board_set(&game.board, cell_at(i % 15, i / 15),
                  (i % 15 / 2 + i / 15) % 2 ? SIDE_O : SIDE_X);
    place_stones(&game.board, "a1 b1 c1 e1 f1", SIDE_O);
    board_set(&game.board, cell_called("d1"), SIDE_NONE);
    CHECK(renju_foul(&game.board, cell_called("d1")) == FOUL_OVERLINE);
    for (int i = 0; i < 10; i++) {
        game.variant.fouls_lose = i % 2;
        CHECK(decide(&game, 1 + i / 2, 1, NODES).act == ACT_PASS);
    }
}

Test(engine_championship, answers_a_pass_with_a_pass_only_to_save_the_game)
{
    struct game game = past_the_opening();
    play_cells(&game, "h10");
    CHECK(game_pass(&game) && decide(&game, 5, 1, NODES).act == ACT_STONE);

    game = past_the_opening();
    play_cells(&game, "h10 a1 h11 a3");
    place_stones(&game.board, "c13 d13 e13 f13", SIDE_O);
    CHECK(game_pass(&game) && decide(&game, 5, 1, NODES).act == ACT_PASS);
}

Test(engine_championship, never_fouls_where_that_would_lose)
{
    /* x has a four whose only block is a double three. */
    struct variant variant = variant_default(rule_find("renju"));
    struct board board = {.width = 15, .height = 15};
    struct game game;
    variant.fouls_lose = true;
    place_stones(&board, "f8 g8 h6 h7 m13", SIDE_O);
    place_stones(&board, "i9 j10 k11 l12 a1", SIDE_X);
    game_start_from(&game, variant, &board, SIDE_O);
    CHECK(game_check(&game, cell_called("h8")) == MOVE_OK);
    for (int level = 1; level <= 5; level++)
        CHECK(renju_foul(&board, decide(&game, level, 1, NODES).cell) == FOUL_NONE, "level %d",
              level);
}
