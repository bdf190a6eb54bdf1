#include <string.h>

#include "common/base/macros.h"
#include "common/rules/notation.h"
#include "common/rules/renju.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

SUITE(renju);

static void place_turned(struct board *board, const char *cells, enum side side, int symmetry)
{
    struct board plain = {.width = 15, .height = 15};
    place_stones(&plain, cells, side);
    for (int i = 0; i < 15 * 15; i++)
        if (board_stone(&plain, cell_at(i % 15, i / 15)) == side)
            board_set(board, cell_turned(cell_at(i % 15, i / 15), 15, symmetry), side);
}

Test(renju, positions_of_our_own_in_every_orientation)
{
    static const struct {
        const char *o, *x, *cell, *verdict;
    } cases[] = {
        {"c4 d4 f5 g6", "", "e4", "is a double three"},
        {"c4 f4 e5 e7", "", "e4", "is a double three"},
        {"d5 f5 e4 e6 d4 f6", "", "e5", "is a double three"},
        /* A four doesn't excuse two threes. */
        {"d5 f5 e4 e6 d4 f6 g7", "", "e5", "is a double three"},
        /* Threes that cannot become straight fours: blocked, cramped, or bound for six. */
        {"c4 d4 f5 g6", "b4", "e4", "is legal"},
        {"c4 d4 f5 g6", "a4 g4", "e4", "is legal"},
        {"c4 d4 f5 g6", "a4 h4", "e4", "is a double three"},
        {"a4 b4 c5 c6", "", "c4", "is legal"},
        {"b4 c4 d5 d6", "", "d4", "is a double three"},
        {"b4 c4 d5 d6", "f4", "d4", "is legal"},
        {"e4 f4 g5 g6 b4 j4", "", "g4", "is legal"},
        {"e4 f4 g5 g6 j4", "", "g4", "is a double three"},
        /* False threes: f4, the only way on, is a double four, an overline, a five. */
        {"d4 g4 e5 e6 f1 f2 f3", "", "e4", "is legal"},
        {"d4 g4 e5 e6 f1 f2 f3 f5 f6", "", "e4", "is legal"},
        {"d4 g4 e5 e6 f1 f2 f3 f5", "", "e4", "is legal"},
        {"d4 g4 e5 e6 f2 f3", "", "e4", "is a double three"},
        /* f4 is a double three, until x takes away one of those. */
        {"d4 g4 e5 e6 f6 f7 h6 i7", "", "e4", "is legal"},
        {"d4 g4 e5 e6 f6 f7 h6 i7", "j8", "e4", "is a double three"},
        {"b4 c4 d4 e5 e6 e7", "a4 e8", "e4", "is a double four"},
        {"b4 c4 d4 e5 e6 e7", "a4 f4", "e4", "is legal"},
        {"b4 d4 f4 h4", "", "e4", "is a double four"},
        {"b4 c4 f4 h4 i4", "", "e4", "is a double four"},
        {"a4 b4 c4 g4 h4 i4", "", "e4", "is a double four"},
        {"a4 b4 d4 f4 h4", "", "e4", "is legal"},
        {"b4 c4 d4", "", "e4", "is legal"},
        {"b4 c4 d4 e5 e6", "", "e4", "is legal"},
        {"a1 b1 c1 e1 f1", "", "d1", "is an overline"},
        {"a1 b2 c3 d4 f6 g7 h8 i9", "", "e5", "is an overline"},
        {"a1 b1 c1 e1 f1 d2 d3 d4 d5", "", "d1", "wins"},
        {"a5 b5 c5 d5 e4 e6 d4 f6", "", "e5", "wins"},
        {"a5 b5 c5 d5 e4 e6 e7 d4 f6 g7", "", "e5", "wins"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
            struct game game;
            game_start(&game, variant_default(rule_find("renju")));
            place_turned(&game.board, cases[i].o, SIDE_O, symmetry);
            place_turned(&game.board, cases[i].x, SIDE_X, symmetry);
            struct cell cell = cell_turned(cell_called(cases[i].cell), 15, symmetry);
            expect_same_text(verdict_on(&game, SIDE_O, cell), cases[i].verdict,
                             "%s with %s against %s", cases[i].cell, cases[i].o, cases[i].x);
        }
    }
}

/*
 * The definitions again, word for word and with no short cut: windows of five cells instead of
 * runs, and every cell of a line tried. Steps are counted from the new stone, at 0.
 */

static bool is_o(const struct board *board, struct cell cell, struct cell direction, int step)
{
    return board_stone(board, cell_step(cell, direction, step)) == SIDE_O;
}

/* A bit for each o stone in `length` cells from `start`, if the rest are free; otherwise 0. */
static unsigned window(const struct board *board, struct cell cell, struct cell direction,
                       int start, int length)
{
    unsigned stones = 0;
    for (int step = start; step < start + length; step++) {
        if (is_o(board, cell, direction, step))
            stones |= 1U << (step + 8);
        else if (!board_is_free(board, cell_step(cell, direction, step)))
            return 0;
    }
    return stones;
}

/* The stones in a window of five that could be filled without making six. */
static unsigned exact_window(const struct board *board, struct cell cell, struct cell direction,
                             int start)
{
    if (is_o(board, cell, direction, start - 1) || is_o(board, cell, direction, start + 5))
        return 0;
    return window(board, cell, direction, start, 5);
}

enum { DEFINED_WIN = FOUL_OVERLINE + 1 };

static int by_definition(struct board board, struct cell cell);

static bool is_three(const struct board *board, struct cell cell, struct cell direction)
{
    for (int start = -3; start <= 0; start++) {
        unsigned stones = window(board, cell, direction, start, 4);
        if (__builtin_popcount(stones) != 3 ||
            exact_window(board, cell, direction, start - 1) != stones ||
            exact_window(board, cell, direction, start) != stones)
            continue;
        for (int step = start; step < start + 4; step++)
            if (!is_o(board, cell, direction, step) &&
                by_definition(*board, cell_step(cell, direction, step)) == FOUL_NONE)
                return true;
    }
    return false;
}

static int by_definition(struct board board, struct cell cell)
{
    board_set(&board, cell, SIDE_O);
    bool overline = false;
    int fours = 0;
    int threes = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        unsigned last_four = 0;
        for (int start = -5; start <= 0; start++) {
            unsigned stones = start > -5 ? exact_window(&board, cell, DIRECTIONS[i], start) : 0;
            if (__builtin_popcount(stones) == 5)
                return DEFINED_WIN;
            fours += __builtin_popcount(stones) == 4 && stones != last_four;
            last_four = stones;
            overline |= __builtin_popcount(window(&board, cell, DIRECTIONS[i], start, 6)) == 6;
        }
    }
    if (overline || fours >= 2)
        return overline ? FOUL_OVERLINE : FOUL_DOUBLE_FOUR;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        threes += is_three(&board, cell, DIRECTIONS[i]);
    return threes >= 2 ? FOUL_DOUBLE_THREE : FOUL_NONE;
}

static enum foul foul_by_definition(const struct board *board, struct cell cell)
{
    int defined = by_definition(*board, cell);
    return defined == DEFINED_WIN ? FOUL_NONE : (enum foul)defined;
}

/* Far more o than x, since threes and fours need room. */
static struct board crowded_board(int size, struct random *random)
{
    struct board board = {.width = (uint8_t)size, .height = (uint8_t)size};
    int o_share = 20 + random_below(random, 12);
    for (int i = 0; i < size * size; i++) {
        int roll = random_below(random, 100);
        board_set(&board, cell_at(i % size, i / size),
                  roll < o_share ? SIDE_O
                  : roll < 98    ? SIDE_NONE
                                 : SIDE_X);
    }
    return board;
}

Test(renju, crowded_boards_agree_with_the_definitions_in_every_orientation)
{
    struct random random = {2};
    int seen[FOUL_OVERLINE + 1] = {0};
    int deep = 0;
    for (int round = 0; round < 320; round++) {
        int size = 9 + round % 10;
        int symmetry = round / 10 % SYMMETRY_COUNT;
        struct board board = crowded_board(size, &random);
        struct board image = board;
        for (int i = 0; i < size * size; i++)
            board_set(&image, cell_turned(cell_at(i % size, i / size), size, symmetry),
                      board_stone(&board, cell_at(i % size, i / size)));
        for (int i = 0; i < size * size; i++) {
            struct cell cell = cell_at(i % size, i / size);
            if (!board_is_free(&board, cell))
                continue;
            enum foul foul = foul_by_definition(&board, cell);
            if (renju_foul(&board, cell) != foul ||
                renju_foul(&image, cell_turned(cell, size, symmetry)) != foul)
                fail("round %d, %s", round, cell_name(cell).text);
            seen[foul]++;
            deep += renju_cost(&board, cell) > 4;
        }
    }
    for (size_t i = 0; i < COUNT_OF(seen); i++)
        CHECK(seen[i] > 50, "verdict %zu is too rare to be tested", i);
    CHECK(deep > 50);
}

/* The dearest 15x15 board that `make bench-renju` finds. */
Test(renju, the_worst_known_board_stays_cheap_and_right)
{
    /* clang-format off */
    static const char *const rows[] = {
        ".o...oo.oo..oo.",
        "o.......o......",
        ".x....o........",
        ".o.............",
        ".o.o..oo.....o.",
        ".o..o....oo....",
        ".oo.o.ooo.oooo.",
        ".....oo....ooo.",
        "..oo....oo...x.",
        "......o.....ox.",
        "oo.....o....oo.",
        "...oo....oo..o.",
        "ooxoo.ooo.oo...",
        "oo...oo....o.o.",
        "..o.....x.....o",
    };
    /* clang-format on */
    struct board board = {.width = 15, .height = 15};
    for (int i = 0; i < 15 * 15; i++)
        if (rows[i / 15][i % 15] != '.')
            board_set(&board, cell_at(i % 15, 14 - i / 15),
                      rows[i / 15][i % 15] == 'o' ? SIDE_O : SIDE_X);
    int64_t cost = 0;
    for (int i = 0; i < 15 * 15; i++) {
        struct cell cell = cell_at(i % 15, i / 15);
        if (!board_is_free(&board, cell))
            continue;
        cost += renju_cost(&board, cell);
        CHECK(renju_foul(&board, cell) == foul_by_definition(&board, cell), "%s",
              cell_name(cell).text);
    }
    CHECK(cost <= 1365);
}

static const char *fouls_of(const struct game *game)
{
    struct cell_list fouls;
    game_fouls(game, &fouls);
    return cells_text(fouls.cells, fouls.count);
}

Test(renju, fouls_are_listed_only_when_o_is_to_move)
{
    struct game game;
    game_start(&game, variant_default(rule_find("renju")));
    play_cells(&game, "f8 a1 g8 a3 h6 a5 h7");
    expect_same_text(fouls_of(&game), "-");
    play_cells(&game, "a7");
    expect_same_text(fouls_of(&game), "h8");
    game.variant.rule = rule_find("standard");
    expect_same_text(fouls_of(&game), "-");
}

Test(renju, it_is_a_draw_when_o_has_only_fouls_left)
{
    static const char moves[] = "a1 g1 b1 a2 c1 b2 e1 d2 f1 e2 c2 g2 f2 b3 a3 c3 d3 e3 g3";
    struct game game;
    game_start(&game, variant_sized("renju", 7, 3));
    play_cells(&game, moves);
    expect_number(game.result, RESULT_OPEN);
    play_cells(&game, "f3");
    CHECK(game.result == RESULT_DRAW, "only d1 is free, and it would make six");

    game_rewind(&game, game.move_count - 1);
    play_cells(&game, "d1");
    CHECK(game.result == RESULT_OPEN, "x took d1, and left o a legal cell");
}

static void expect_fouls(FILE *file, int least_rows)
{
    int rows = 0;
    for (char *row[2]; read_row(file, row, 2); rows++) {
        struct game game;
        game_start(&game, variant_default(rule_find("renju")));
        play_cells(&game, row[0]);
        expect_same_text(fouls_of(&game), row[1], "%s", row[0]);
    }
    fclose(file);
    CHECK(rows >= least_rows);
}

Test(renju, fouls_are_those_of_the_public_referees)
{
    expect_fouls(open_sample("renju-forbidden.tsv"), 150);
}

Test(renju, fouls_are_those_of_the_public_referees_in_the_whole_set)
{
    expect_fouls(open_outside_data("vectors/renju-forbidden.tsv"), 1500);
}
