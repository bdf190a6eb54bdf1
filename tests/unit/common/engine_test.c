#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/base/random.h"
#include "common/engine/engine.h"
#include "common/rules/notation.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"
#include "tests/unit/common/thinking.h"

SUITE(engine, .init = start_engine, .fini = stop_engine);

static void must_play(struct game *game, struct cell cell)
{
    CHECK(game_play(game, cell) == MOVE_OK, "%s is illegal as stone %d of %s", cell_name(cell).text,
          game->move_count + 1, game->variant.rule->name);
}

static struct game game_on(const char *rule, int width, int height, int k)
{
    struct game game;
    game_start(&game, (struct variant){rule_find(rule), (uint8_t)width, (uint8_t)height, (uint8_t)k,
                                       false});
    return game;
}

static struct game game_after(const char *rule, const char *moves)
{
    struct game game;
    struct cell cell;
    game_start(&game, variant_default(rule_find(rule)));
    for (; cell_scan(&moves, &cell); moves += strspn(moves, " "))
        must_play(&game, cell);
    return game;
}

/* Tries every line of play against level 5, and returns the worst outcome for it: -1, 0 or 1. */
static int worst_outcome(const struct game *game, enum side side)
{
    if (game->result != RESULT_OPEN)
        return game->result == RESULT_DRAW ? 0 : game->result == result_win_for(side) ? 1 : -1;
    struct game next = *game;
    if (game_next_stone(game) == side) {
        struct engine_decision decision = decide(game, 5, game->board.stones[SIDE_X][1], 0);
        must_play(&next, decision.cell);
        int outcome = worst_outcome(&next, side);
        CHECK((decision.forced_plies > 0) == (outcome > 0) || outcome < 0);
        return outcome;
    }
    int worst = 1;
    for (int i = 0; i < game->board.width * game->board.height; i++) {
        next = *game;
        if (game_play(&next, cell_at(i % game->board.width, i / game->board.width)) != MOVE_OK)
            continue;
        int outcome = worst_outcome(&next, side);
        worst = outcome < worst ? outcome : worst;
    }
    return worst;
}

Test(engine, gets_the_known_results_of_small_boards_against_every_defence)
{
    static const struct {
        int width, height;
        enum side side;
        int outcome;
    } cases[] = {{3, 3, SIDE_O, 0},
                 {3, 3, SIDE_X, 0},
                 {4, 3, SIDE_O, 1},
                 {3, 4, SIDE_O, 1},
                 {4, 4, SIDE_O, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game = game_on("tictactoe", cases[i].width, cases[i].height, 3);
        CHECK(worst_outcome(&game, cases[i].side) == cases[i].outcome, "case %zu", i);
    }
}

/* Visits each tic-tac-toe position once, checks level 5 there, and returns the mover's outcome. */
static int solve_and_check(const struct game *game, int code, int8_t *known)
{
    enum { OFFSET = 2 };
    if (game->result != RESULT_OPEN)
        return game->result == RESULT_DRAW ? 0 : -1;
    if (known[code] == 0) {
        struct cell chosen = decide(game, 5, (uint64_t)code, 0).cell;
        int best = -1;
        int reached = -OFFSET;
        for (int i = 0, place = 1; i < 9; i++, place *= 3) {
            struct game next = *game;
            if (game_play(&next, cell_at(i % 3, i / 3)) != MOVE_OK)
                continue;
            int outcome = -solve_and_check(&next, code + place * (1 + game->move_count % 2), known);
            best = outcome > best ? outcome : best;
            reached = cell_equal(chosen, cell_at(i % 3, i / 3)) ? outcome : reached;
        }
        if (reached != best)
            fail("position %d: %s throws something away", code, cell_name(chosen).text);
        known[code] = (int8_t)(best + OFFSET);
    }
    return known[code] - OFFSET;
}

Test(engine, is_perfect_in_every_tic_tac_toe_position)
{
    static int8_t known[3 * 3 * 3 * 3 * 3 * 3 * 3 * 3 * 3];
    struct game game = game_on("tictactoe", 3, 3, 3);
    CHECK(solve_and_check(&game, 0, known) == 0);
}

/* A board for the rule that the opening suits, if there is one; a small one if possible. */
static bool draw_variant(const struct rule *rule, const struct opening *opening,
                         struct random *random, struct variant *variant)
{
    for (int tries = 0; tries < 1000; tries++) {
        *variant = (struct variant){.rule = rule};
        variant->width = (uint8_t)(BOARD_MIN + random_below(random, 9));
        variant->height = (uint8_t)(BOARD_MIN + random_below(random, 9));
        variant->k = (uint8_t)(rule->k_is_free ? BOARD_MIN + random_below(random, 5) : rule->k);
        if (variant_is_valid(*variant) && opening_suits(opening, *variant))
            return true;
    }
    *variant = variant_default(rule);
    return opening_suits(opening, *variant);
}

Test(engine, plays_legally_under_every_rule_size_and_opening)
{
    struct random random = {7};
    uint64_t seed = 0;
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        for (const struct opening *opening = OPENINGS; opening < OPENINGS + OPENING_COUNT;
             opening++) {
            struct variant variant;
            for (int i = 0; i < 2 && draw_variant(rule, opening, &random, &variant); i++) {
                const int levels[] = {1 + random_below(&random, 5), 1 + random_below(&random, 5)};
                play_out(game_on(rule->name, variant.width, variant.height, variant.k), opening,
                         levels, seed++, 300);
            }
        }
    }
}

Test(engine, copes_with_the_largest_board)
{
    static const int ks[] = {3, 5, 13, 26};
    for (size_t i = 0; i < COUNT_OF(ks); i++) {
        struct game game = game_on("gomoku", BOARD_MAX, BOARD_MAX, ks[i]);
        must_play(&game, cell_at(25, 25));
        must_play(&game, cell_at(0, 0));
        for (int level = 1; level <= 5 && game.result == RESULT_OPEN; level++)
            must_play(&game, decide(&game, level, 1, 2000).cell);
    }
}

Test(engine, beats_the_novice_with_either_colour)
{
    static const char *const rules[] = {"gomoku", "standard", "renju", "caro", "connect6"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        struct game game = game_after(rules[i], "");
        CHECK(play_out(game, &OPENINGS[0], (int[]){5, 1}, i, 3000) == RESULT_O &&
                  play_out(game, &OPENINGS[0], (int[]){1, 5}, i, 3000) == RESULT_X,
              "%s", rules[i]);
    }
}

Test(engine, sees_what_each_rule_forces)
{
    static const struct {
        const char *rule, *moves, *answers;
        int forced_plies;
    } cases[] = {
        {"gomoku", "h8 a1 i8 a3 j8 a5 k8 g8", "l8", 1},
        {"gomoku", "h8 a1 i8 a3 j8 a15", "g8 k8", 3},
        {"gomoku", "h8 a1 i8 a3 j8 a15 k8", "g8 l8", -2},
        {"standard", "a1 a9 b1 b9 c1 c9 e1 o15 f1 d9", "e9", 0},
        /* x makes a four whose only block is a double three. */
        {"renju", "f8 l12 g8 j10 h6 k11 h7 a1 m13", "i9", 3},
        /* o's five would be blocked at both ends, so it must stop x's. */
        {"caro", "b8 a8 c8 g8 d8 a1 e8 b1 o15 c1 o13 d1", "e1", 0},
        {"connect6", "j10 a1 a19 k10 l10 s1 s19 m10 c3 a5 s5", "h10 i10 n10 o10", 2},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game = game_after(cases[i].rule, cases[i].moves);
        struct engine_decision decision = decide(&game, 5, 1, 3000);
        CHECK(strstr(cases[i].answers, cell_name(decision.cell).text) &&
                  decision.forced_plies == cases[i].forced_plies,
              "case %zu: %s, forced in %d", i, cell_name(decision.cell).text,
              decision.forced_plies);
    }
}

/* A list of winning moves may lack one, so a few other answers are allowed. */
static void expect_forced_wins(FILE *file, int least_rows, int misses_allowed)
{
    int rows = 0, found = 0;
    for (char *row[2]; read_row(file, row, 2); rows++) {
        struct game game = game_after("gomoku", row[0]);
        struct cell chosen = decide(&game, 5, 1, 60000).cell;
        found += strstr(format(" %s ", row[1]), format(" %s ", cell_name(chosen).text)) != NULL;
    }
    fclose(file);
    CHECK(rows >= least_rows && found >= rows - misses_allowed, "%d of %d", found, rows);
}

Test(engine, finds_the_forced_wins_that_rapfi_found)
{
    expect_forced_wins(open_sample("forced-wins.tsv"), 30, 1);
}

Test(engine, finds_the_forced_wins_that_rapfi_found_in_the_whole_set)
{
    expect_forced_wins(open_outside_data("vectors/forced-wins.tsv"), 100, 2);
}

Test(engine, repeats_with_a_seed_and_varies_without)
{
    static const char *const rules[] = {"gomoku", "connect6"};
    for (int i = 0; i < 2 * ENGINE_MAX_LEVEL; i++) {
        int level = 1 + i / 2;
        struct game game = game_after(rules[i % 2], "h8");
        engine_forget(engine);
        struct engine_decision first = decide(&game, level, 0, 1500);
        bool varies = false;
        for (uint64_t seed = 1; seed < 20 && !varies; seed++) {
            engine_forget(engine);
            varies = !cell_equal(decide(&game, level, seed, 1500).cell, first.cell);
        }
        if (level == ENGINE_MAX_LEVEL)
            engine_forget(engine);
        struct engine_decision again = decide(&game, level, 0, 1500);
        CHECK(varies && cell_equal(first.cell, again.cell) && first.nodes == again.nodes,
              "level %d at %s", level, rules[i % 2]);
    }
}

static int64_t tick(void *ticks)
{
    return ++*(int64_t *)ticks;
}

static bool always(void *context)
{
    (void)context;
    return true;
}

Test(engine, stops_when_told_and_hurries_when_forced)
{
    struct game game = game_after("gomoku", "h8 i9 k12 g9");
    int64_t ticks = 0;
    struct engine_request request = {
        .game = &game, .level = 5, .budget_ms = 40, .elapsed_ms = tick, .context = &ticks};
    engine_decide(engine, &request);
    CHECK(ticks >= 30 && ticks <= 41, "%d", (int)ticks);

    request = (struct engine_request){.game = &game, .level = 5, .should_stop = always};
    struct engine_decision stopped = engine_decide(engine, &request);
    must_play(&game, stopped.cell);

    game = game_after("gomoku", "h8 g8 i8 g9 j8 a1 k8");
    struct engine_decision forced = decide(&game, 5, 1, 0);
    CHECK(stopped.nodes < 1000 && forced.nodes < 1000 && cell_equal(forced.cell, cell_at(11, 7)));
}

static struct game swap_game_after(const char *moves)
{
    struct game game;
    game_start_opening(&game, variant_default(rule_find("gomoku")), opening_find("swap"));
    struct cell_list cells;
    struct game plain = game_after("gomoku", moves);
    game_moves(&plain, &cells);
    CHECK(game_replay(&game, cells.cells, cells.count, (struct choices){0}));
    return game;
}

Test(engine, places_even_stones_for_a_swap_and_takes_the_better_side)
{
    struct game game = swap_game_after("h8 a1 i8");
    struct engine_request request = {.game = &game, .level = 5, .max_nodes = 30000};
    CHECK(engine_decide(engine, &request).choice == CHOICE_O);
    game = swap_game_after("a1 h8 o15");
    CHECK(engine_decide(engine, &request).choice == CHOICE_X);

    int lopsidedness = 0;
    for (request.seed = 1; request.seed <= 3; request.seed++) {
        game = swap_game_after("");
        while (game.move_count < 3)
            must_play(&game, engine_decide(engine, &request).cell);
        lopsidedness += abs(engine_decide(engine, &request).score);
    }
    CHECK(lopsidedness < 3 * 120, "%d", lopsidedness);
}

Test(engine, budgets_within_both_limits)
{
    static const struct {
        struct engine_clock clock;
        int64_t least, most;
    } cases[] = {
        {{ENGINE_NO_LIMIT, 0, 200, 10}, 180, 199},
        {{ENGINE_NO_LIMIT, 0, 0, 10}, 0, 0},
        {{ENGINE_NO_LIMIT, 0, ENGINE_NO_LIMIT, 0}, 1000, 10000},
        {{60000, 0, ENGINE_NO_LIMIT, 20}, 2000, 6000},
        {{60000, 0, 1000, 20}, 900, 999},
        {{100, 10000, ENGINE_NO_LIMIT, 20}, 20, 50},
        {{-5, 0, 1000, 20}, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t budget = engine_budget_ms(cases[i].clock);
        CHECK(budget >= cases[i].least && budget <= cases[i].most, "case %zu: %d", i, (int)budget);
    }
}
