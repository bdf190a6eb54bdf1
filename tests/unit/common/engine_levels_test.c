/* Half levels, and what level 5 does with more threads and a reserve of time. */
#include <string.h>

#include "common/base/macros.h"
#include "common/engine/engine.h"
#include "common/engine/transposition.h"
#include "common/rules/notation.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

static struct engine *engine;

static void start_engine(void)
{
    engine = engine_new(1);
}

static void stop_engine(void)
{
    engine_free(engine);
}

SUITE(engine_levels, .init = start_engine, .fini = stop_engine);

static struct game gomoku_after(const char *moves)
{
    struct game game;
    struct cell cell;
    game_start(&game, variant_default(rule_find("gomoku")));
    for (; cell_scan(&moves, &cell); moves += strspn(moves, " "))
        expect_number(game_play(&game, cell), MOVE_OK);
    return game;
}

Test(engine_levels, are_read_as_people_type_them)
{
    static const char *const good[][2] = {{"1", "1"},     {"05", "5"},  {"2.5", "2.5"},
                                          {"2,5", "2.5"}, {"3.0", "3"}, {"4.50", "4.5"}};
    static const char *const bad[] = {"",    "0",    "0.5", "5.5", "6", "2.",
                                      "2.4", "2.05", "25",  "-1",  "2x"};
    enum level level;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        CHECK(level_parse(good[i][0], &level), "%s", good[i][0]);
        expect_text(level_name(level), good[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        CHECK(!level_parse(bad[i], &level), "%s", bad[i]);
}

Test(engine_levels, step_by_halves_and_keep_their_stored_numbers)
{
    static const int stored[] = {1, 15, 2, 25, 3, 35, 4, 45, 5, 5};
    for (int i = 0; i < (int)COUNT_OF(stored); i++)
        expect_number(level_step(LEVEL_1, i), stored[i]);
    expect_number(level_step(LEVEL_3, -1), LEVEL_2_5);
    expect_number(level_step(LEVEL_1, -1), LEVEL_1);
}

/* Of 100 seeds, those with which the level plays one of the cells. */
static int count_answers(const struct game *game, enum level level, const char *cells)
{
    int count = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        struct engine_request request = {
            .game = game, .level = level, .seed = seed, .max_nodes = 300};
        count += strstr(cells, cell_name(engine_decide(engine, &request).cell).text) != NULL;
    }
    return count;
}

Test(engine_levels, a_half_level_may_overlook_a_three_but_never_a_four)
{
    struct game three = gomoku_after("c3 j10 d4 k9 a9 k11 e5");
    struct game four = gomoku_after("c3 b2 d4 k9 e5 k11 f6");
    expect_number(count_answers(&three, LEVEL_3, "b2 f6"), 100);
    int answers = count_answers(&three, LEVEL_2_5, "b2 f6");
    CHECK(answers > 70 && answers < 100, "%d", answers);
    for (int step = 1; step < 8; step += 2)
        expect_number(count_answers(&four, level_step(LEVEL_1, step), "g7"), 100);
}

/* A clock that moves by a millisecond whenever it is read. */
static int64_t tick(void *ticks)
{
    return ++*(int64_t *)ticks;
}

Test(engine_levels, threads_prove_the_same_win_and_stop_with_the_caller)
{
    struct game won = gomoku_after("h8 a1 i9 a15 j8 o1");
    int64_t ticks = 0;
    struct engine_request request = {.game = &won,
                                     .level = LEVEL_5,
                                     .threads = 3,
                                     .budget_ms = ENGINE_NO_LIMIT,
                                     .elapsed_ms = tick,
                                     .context = &ticks};
    CHECK(engine_decide(engine, &request).forced_plies > 0, "no win");

    struct game even = gomoku_after("a4 a1 d1 d4");
    request.game = &even;
    request.budget_ms = ticks + 10;
    request.threads = ENGINE_MAX_THREADS + 1;
    expect_number(game_check(&even, engine_decide(engine, &request).cell), MOVE_OK);
}

Test(engine_levels, a_slot_that_two_threads_wrote_at_once_is_not_found)
{
    struct transposition_table table;
    struct table_entry entry;
    const uint64_t key = 12345;
    transposition_init(&table, 1024);
    struct slot *slot = transposition_bucket(&table, key)->slots;
    transposition_store(&table, key, 0, (struct table_entry){.score = 7, .bound = BOUND_UPPER});
    uint64_t earlier = slot->numbers;
    transposition_store(&table, key, 0,
                        (struct table_entry){.score = 9, .bound = BOUND_LOWER, .danger = 2});
    CHECK(transposition_find(&table, key, 0, &entry) && entry.score == 9 &&
              entry.bound == BOUND_LOWER && entry.danger == 2,
          "lost");
    slot->numbers = earlier;
    CHECK(!transposition_find(&table, key, 0, &entry), "found");
    transposition_free(&table);
}

Test(engine_levels, the_reserve_keeps_within_the_clock)
{
    expect_number(engine_reserve_ms((struct engine_clock){ENGINE_NO_LIMIT, 0, 1000, 9}), 0);
    for (int64_t left_ms = 0; left_ms < 1000000; left_ms = 3 * left_ms + 1) {
        for (int64_t move_ms = 10; move_ms < 1000000; move_ms *= 7) {
            struct engine_clock clock = {left_ms, 2000, move_ms, 20};
            int64_t most_ms = engine_budget_ms(clock) + engine_reserve_ms(clock);
            CHECK(most_ms <= left_ms / 2 && most_ms < move_ms, "%jd", (intmax_t)most_ms);
        }
    }
}

Test(engine_levels, a_reserve_is_for_doubt_and_is_never_overdrawn)
{
    struct game game = gomoku_after("h8 h9 i6 g7 f6");
    int64_t least = INT64_MAX;
    int64_t most = 0;
    while (game.move_count < 25 && game.result == RESULT_OPEN) {
        int64_t ticks = 0;
        struct engine_request request = {.game = &game,
                                         .level = LEVEL_5,
                                         .budget_ms = 12,
                                         .reserve_ms = 10,
                                         .elapsed_ms = tick,
                                         .context = &ticks};
        game_play(&game, engine_decide(engine, &request).cell);
        least = ticks < least ? ticks : least;
        most = ticks > most ? ticks : most;
    }
    CHECK(least < 12 && most > 12 && most <= 22, "%jd to %jd", (intmax_t)least, (intmax_t)most);
}
