#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/rules/notation.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

SUITE(rules);

static struct game game_after(struct variant variant, const char *moves)
{
    struct game game;
    game_start(&game, variant);
    play_cells(&game, moves);
    return game;
}

static const char *winning_cells(const struct game *game)
{
    struct cell_list cells;
    game_winning_cells(game, &cells);
    return cells_text(cells.cells, cells.count);
}

static void count_games(struct game *game, int results[])
{
    if (game->result != RESULT_OPEN) {
        results[game->result]++;
        return;
    }
    for (int i = 0; i < 9; i++) {
        if (game_play(game, cell_at(i % 3, i / 3)) == MOVE_OK) {
            count_games(game, results);
            game_rewind(game, game->move_count - 1);
        }
    }
}

Test(rules, tictactoe_has_255168_games)
{
    int results[RESULT_VOID + 1] = {0};
    struct game game = game_after(variant_default(rule_find("tictactoe")), "");
    count_games(&game, results);
    expect_number(results[RESULT_O], 131184);
    expect_number(results[RESULT_X], 77904);
    expect_number(results[RESULT_DRAW], 46080);
}

/* The line wins for either side, whichever of its stones comes last, and no sooner. */
static void check_line(struct variant variant, struct cell first, struct cell direction)
{
    for (int trial = 0; trial < 2 * variant.k; trial++) {
        enum side side = trial % 2 ? SIDE_X : SIDE_O;
        struct cell last = cell_step(first, direction, trial / 2);
        struct game game;
        game_start(&game, variant);
        bool is_right = true;
        for (int i = 0; i < variant.k; i++) {
            struct cell cell = cell_step(first, direction, i);
            is_right &= cell_equal(cell, last) || !game_wins_at(&game, cell, side);
            board_set(&game.board, cell, cell_equal(cell, last) ? SIDE_NONE : side);
        }
        struct board set_up = game.board;
        game_start_from(&game, variant, &set_up, side);
        is_right &= game_play(&game, last) == MOVE_OK && game.result == result_win_for(side);
        struct cell_list line;
        game_winning_cells(&game, &line);
        is_right &= line.count == variant.k;
        for (int i = 0; i < variant.k; i++)
            is_right &= cell_list_has(&line, cell_step(first, direction, i));
        if (!is_right)
            fail("%s: the line from %s through %s", variant.rule->name, cell_name(first).text,
                 cell_name(last).text);
    }
}

static int check_every_line(struct variant variant)
{
    struct board board = {.width = variant.width, .height = variant.height};
    int count = 0;
    for (int i = 0; i < board.width * board.height * DIRECTION_COUNT; i++) {
        int index = i / DIRECTION_COUNT;
        struct cell first = cell_at(index % board.width, index / board.width);
        struct cell direction = DIRECTIONS[i % DIRECTION_COUNT];
        if (board_contains(&board, cell_step(first, direction, variant.k - 1))) {
            check_line(variant, first, direction);
            count++;
        }
    }
    return count;
}

Test(rules, every_line_wins)
{
    static const struct {
        const char *rule;
        int width, height, lines;
    } boards[] = {
        {"tictactoe", 3, 3, 8},   {"gomoku", 15, 15, 572}, {"standard", 15, 15, 572},
        {"renju", 15, 15, 572},   {"caro", 15, 15, 572},   {"connect6", 19, 19, 924},
        {"gomoku", 26, 26, 2112}, {"gomoku", 26, 3, 66},   {"gomoku", 3, 26, 66},
    };
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        struct variant variant = variant_sized(boards[i].rule, boards[i].width, boards[i].height);
        CHECK(check_every_line(variant) == boards[i].lines, "row %zu", i);
    }
}

Test(rules, which_runs_win)
{
    static const struct {
        const char *rule, *own, *enemy, *cell, *for_o, *for_x;
    } cases[] = {
        {"gomoku", "c3 d3 e3 g3 h3", "", "f3", "wins", "wins"},
        {"gomoku", "c3 d3 f3 g3", "b3 h3", "e3", "wins", "wins"},
        {"gomoku", "c3 d3 e3 h3", "", "f3", "is legal", "is legal"},
        {"gomoku", "c3 d3 g3 h3", "f3", "e3", "is legal", "is legal"},
        /* Lines don't wrap round the edge. */
        {"gomoku", "m3 n3 a4 b4 a3 b3", "", "o3", "is legal", "is legal"},
        {"gomoku", "c13 c14 d1 d2 c1 c2", "", "c15", "is legal", "is legal"},
        {"standard", "c3 d3 e3 g3 h3", "", "f3", "is legal", "is legal"},
        {"standard", "c3 d3 e3 g3 h3 f4 f5 f6 f7", "", "f3", "wins", "wins"},
        {"standard", "a3 c3 d3 e3 g3 i3", "", "f3", "wins", "wins"},
        {"renju", "c3 d3 e3 g3 h3", "", "f3", "is an overline", "wins"},
        {"renju", "d3 e3 f4 f5", "", "f3", "is a double three", "is legal"},
        {"caro", "c3 d3 f3 g3", "b3 h3", "e3", "is legal", "is legal"},
        {"caro", "c3 d3 f3 g3", "b3 i3", "e3", "wins", "wins"},
        {"caro", "a1 b2 d4 e5", "f6", "c3", "wins", "wins"},
        {"caro", "c3 d3 f3 g3 h3", "b3 i3", "e3", "wins", "wins"},
        {"caro", "c3 d3 f3 g3 e4 e5 e6 e7", "b3 h3", "e3", "wins", "wins"},
        {"connect6", "c3 d3 f3 g3", "", "e3", "is legal", "is legal"},
        {"connect6", "c3 d3 f3 g3 h3 i3", "", "e3", "wins", "wins"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        enum side side = i % 2 ? SIDE_X : SIDE_O;
        struct game game = game_after(variant_default(rule_find(cases[i / 2].rule)), "");
        place_stones(&game.board, cases[i / 2].own, side);
        place_stones(&game.board, cases[i / 2].enemy, side_other(side));
        expect_same_text(verdict_on(&game, side, cell_called(cases[i / 2].cell)),
                         side == SIDE_O ? cases[i / 2].for_o : cases[i / 2].for_x,
                         "case %zu for %s", i / 2, side_name(side));
    }
}

Test(rules, games_end_as_they_should)
{
    static const struct {
        const char *rule;
        int size;
        enum result result;
        const char *moves;
        const char *line;
    } cases[] = {
        {"tictactoe", 3, RESULT_OPEN, "a1 b1 c1 a2 b2 c2 b3 a3", "-"},
        {"tictactoe", 3, RESULT_O, "a1 b1 c1 a2 b2 c2 b3 a3 c3", "a1 b2 c3"},
        {"tictactoe", 3, RESULT_DRAW, "a1 b1 c1 b2 a2 c2 b3 a3 c3", "-"},
        {"tictactoe", 3, RESULT_O, "a1 b1 c1 a2 a3 c2 c3 b3 b2", "a1 a3 b2 c1 c3"},
        {"gomoku", 15, RESULT_X, "a1 h8 a3 h9 a5 h10 a7 h12 a9 h13 a11 h11",
         "h8 h9 h10 h11 h12 h13"},
        /* The overline that crosses the five is no part of the win. */
        {"standard", 15, RESULT_O, "c3 a1 d3 a3 e3 a5 g3 a7 h3 a9 f4 o1 f5 o3 f6 o5 f7 o7 f3",
         "f3 f4 f5 f6 f7"},
        /* The first of x's two stones is enough. */
        {"connect6", 19, RESULT_X, "s19 a1 b1 s17 s15 c1 d1 s13 s11 e1 a9 s9 s7 f1",
         "a1 b1 c1 d1 e1 f1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game =
            game_after(variant_sized(cases[i].rule, cases[i].size, cases[i].size), cases[i].moves);
        CHECK(game.result == cases[i].result, "case %zu", i);
        expect_same_text(winning_cells(&game), cases[i].line, "case %zu", i);
    }
}

static void expect_refusal(struct game *game, const char *cell, enum move_verdict verdict)
{
    struct game before = *game;
    CHECK(game_play(game, cell_called(cell)) == verdict, "%s", cell);
    CHECK(game->move_count == before.move_count && game->result == before.result &&
          memcmp(game->board.stones, before.board.stones, sizeof before.board.stones) == 0);
}

Test(rules, a_refused_move_changes_nothing)
{
    struct game game = game_after(variant_sized("renju", 15, 9), "f8 a1 g8 a3 h6 a5 h7 a7");
    expect_refusal(&game, "f8", MOVE_OCCUPIED);
    expect_refusal(&game, "a1", MOVE_OCCUPIED);
    expect_refusal(&game, "p1", MOVE_OFF_BOARD);
    expect_refusal(&game, "a10", MOVE_OFF_BOARD);
    expect_refusal(&game, "a0", MOVE_OFF_BOARD);
    game = game_after(variant_sized("renju", 15, 15), "f8 a1 g8 a3 h6 a5 h7 a7");
    expect_refusal(&game, "h8", MOVE_DOUBLE_THREE);
    game = game_after(variant_sized("tictactoe", 3, 3), "a1 a2 b1 b2 c1");
    expect_refusal(&game, "c2", MOVE_GAME_OVER);
    expect_number(game_next_stone(&game), SIDE_NONE);
}

Test(rules, turns_alternate_except_in_connect6)
{
    for (int i = 0; i < RULE_COUNT; i++) {
        char order[10] = "";
        for (int move = 0; move < 9; move++)
            order[move] = side_name(rule_stone(&RULES[i], move))[0];
        expect_same_text(order, &RULES[i] == rule_find("Connect6") ? "oxxooxxoo" : "oxoxoxoxo");
    }
}

Test(rules, only_playable_variants_are_valid)
{
    static const struct {
        const char *rule;
        uint8_t width, height, k;
        bool is_valid;
    } cases[] = {
        {"gomoku", 26, 3, 26, true},  {"tictactoe", 4, 4, 4, true}, {"renju", 5, 3, 5, true},
        {"gomoku", 27, 15, 5, false}, {"gomoku", 15, 2, 5, false},  {"gomoku", 4, 4, 5, false},
        {"gomoku", 15, 15, 2, false}, {"renju", 15, 15, 4, false},  {"connect6", 5, 5, 6, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct variant variant = {rule_find(cases[i].rule), cases[i].width, cases[i].height,
                                  cases[i].k, false};
        CHECK(variant_is_valid(variant) == cases[i].is_valid, "case %zu", i);
    }
}

Test(rules, cells_are_read_as_people_type_them)
{
    static const char *const cases[][2] = {
        {"a1", "a1"},
        {"Z26", "z26"},
        {"i09", "i9"},
        {"1", "a3"},
        {"6", "c2"},
        {"9", "c1"},
        {"b99999999999", "b99"},
        {"", "-"},
        {"0", "-"},
        {"10", "-"},
        {"a", "-"},
        {"a1x", "-"},
        {"a-1", "-"},
        {"[1", "-"},
        {"{1", "-"},
        {"@1", "-"},
        {"`1", "-"},
        {"\u00e91", "-"},
    };
    struct cell cell;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool is_cell = cell_parse(cases[i][0], &(struct board){.width = 3, .height = 3}, &cell);
        expect_same_text(cells_text(&cell, is_cell), cases[i][1], "%s", cases[i][0]);
    }
    CHECK(!cell_parse("5", &(struct board){.width = 4, .height = 3}, &cell));
}

/* Offers the same cells, taken ones and fouls included, to a game and to its seven images. */
static enum result play_in_every_orientation(struct variant variant, struct random *random)
{
    struct game games[SYMMETRY_COUNT];
    for (int i = 0; i < SYMMETRY_COUNT; i++)
        game_start(&games[i], variant);
    while (games[0].result == RESULT_OPEN) {
        int index = random_below(random, variant.width * variant.width);
        struct cell cell = cell_at(index % variant.width, index / variant.width);
        enum move_verdict verdict = game_play(&games[0], cell);
        for (int i = 1; i < SYMMETRY_COUNT; i++)
            if (game_play(&games[i], cell_turned(cell, variant.width, i)) != verdict ||
                games[i].result != games[0].result)
                fail("%s, symmetry %d: %s after %s", variant.rule->name, i, cell_name(cell).text,
                     moves_text(&games[0]));
    }
    return games[0].result;
}

Test(rules, rotating_or_mirroring_changes_no_verdict)
{
    struct random random = {1};
    for (int i = 0; i < RULE_COUNT; i++) {
        if (rule_has_gravity(&RULES[i]))
            continue;
        int results[RESULT_VOID + 1] = {0};
        for (int round = 0; round < 60; round++) {
            int size = RULES[i].k + (round % 2 ? round / 2 % 10 : 0);
            size |= rule_has_captures(&RULES[i]); /* so that there is one centre to start on */
            results[play_in_every_orientation(variant_sized(RULES[i].name, size, size), &random)]++;
        }
        CHECK(results[RESULT_O] && results[RESULT_X] && results[RESULT_DRAW], "%s", RULES[i].name);
    }
}

static void expect_results(FILE *file, int least_rows)
{
    static const char *const results[] = {"open", "first", "second", "draw"};
    int rows = 0;
    for (char *row[4]; read_row(file, row, 4); rows++) {
        int size = (int)strtol(row[1], NULL, 10);
        const char *rule = strcmp(row[0], "freestyle") == 0 ? "gomoku" : row[0];
        struct game game = game_after(variant_sized(rule, size, size), row[2]);
        expect_same_text(results[game.result], row[3], "%s: %s", rule, row[2]);
    }
    fclose(file);
    CHECK(rows >= least_rows);
}

Test(rules, games_end_as_the_public_referees_say)
{
    expect_results(open_sample("games.tsv"), 80);
}

Test(rules, games_end_as_the_public_referees_say_in_the_whole_set)
{
    expect_results(open_outside_data("vectors/games.tsv"), 400);
}

Test(rules, a_game_may_start_from_any_stones_with_either_side_to_move)
{
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        for (enum side next = SIDE_O; next <= SIDE_X; next++) {
            struct variant variant = variant_default(rule);
            struct board board = {.width = variant.width, .height = variant.height};
            board_set(&board, cell_at(0, 0), SIDE_O);
            board_set(&board, cell_at(0, 1), SIDE_X);
            board_set(&board, cell_at(2, 0), SIDE_X);
            struct game game;
            game_start_from(&game, variant, &board, next);
            CHECK(game_play(&game, cell_at(0, 0)) != MOVE_OK, "%s", rule->name);
            for (int i = 0; i < rule->stones_per_turn; i++) {
                expect_number(game_play(&game, cell_at(i, 2)), MOVE_OK);
                CHECK(board_stone(&game.board, cell_at(i, 2)) == next, "%s", rule->name);
            }
            CHECK(game_next_stone(&game) == side_other(next), "%s", rule->name);
            game_rewind(&game, 0);
            CHECK(game_next_stone(&game) == next &&
                  memcmp(game.board.stones, board.stones, sizeof board.stones) == 0);
        }
    }
}
