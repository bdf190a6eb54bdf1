#include <string.h>

#include "common/base/macros.h"
#include "common/rules/opening.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

SUITE(opening);

static int cells_allowed(const char *opening, int size, const char *moves)
{
    struct game game;
    game_start_opening(&game, variant_sized("gomoku", size, size), opening_find(opening));
    play_cells(&game, moves);
    int count = 0;
    for (int i = 0; i < size * size; i++)
        count += zone_contains(game_turn(&game).zone, &game.board, cell_at(i % size, i / size));
    return count;
}

Test(opening, pro_openings_confine_the_first_and_third_stones)
{
    static const struct {
        const char *opening, *moves;
        int size, allowed;
    } cases[] = {
        {"pro", "", 15, 1},           {"pro", "h8", 15, 225},      {"pro", "h8 h9", 15, 200},
        {"pro", "h8 h9 k8", 15, 225}, {"longpro", "", 15, 1},      {"longpro", "h8 h9", 15, 176},
        {"longpro", "n13", 26, 676},  {"longpro", "e5 a1", 9, 32}, {"swap", "", 15, 225},
        {"swap2", "h8 h9", 15, 225},  {"none", "", 15, 225},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK(cells_allowed(cases[i].opening, cases[i].size, cases[i].moves) == cases[i].allowed,
              "case %zu", i);
}

Test(opening, the_centre_of_an_even_board_is_gomocups)
{
    struct cell centres[] = {board_centre(&(struct board){.width = 15, .height = 15}),
                             board_centre(&(struct board){.width = 20, .height = 20}),
                             board_centre(&(struct board){.width = 7, .height = 10})};
    expect_same_text(cells_text(centres, 3), "h8 k10 d5");
}

/* "o", "x" or "m" for each choice. */
static struct choices choices_of(const char *letters)
{
    struct choices choices = {0};
    for (; *letters; letters++)
        choices.made[choices.count++] = *letters == 'o'   ? CHOICE_O
                                        : *letters == 'x' ? CHOICE_X
                                                          : CHOICE_MORE;
    return choices;
}

/* Stones that make no line, and these choices where the script asks for them. */
static struct game opened(const char *opening, const char *choices, int move_count)
{
    static const struct cell moves[] = {{7, 7},   {0, 0}, {0, 14}, {14, 0},
                                        {14, 14}, {3, 9}, {9, 2},  {11, 6}};
    struct game game;
    game_start_opening(&game, variant_sized("renju", 15, 15), opening_find(opening));
    CHECK(game_replay(&game, moves, move_count, choices_of(choices)));
    return game;
}

Test(opening, each_stone_is_placed_by_the_right_seat)
{
    static const struct {
        const char *opening, *choices, *seats;
        bool swapped;
    } cases[] = {
        {"none", "", "12121212", false},    {"pro", "", "12121212", false},
        {"swap", "x", "11121212", false},   {"swap", "o", "11112121", true},
        {"swap2", "x", "11121212", false},  {"swap2", "o", "11112121", true},
        {"swap2", "mo", "11122212", false}, {"swap2", "mx", "11122121", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char seats[9] = "";
        struct game game = opened(cases[i].opening, cases[i].choices, 8);
        struct turn turn = game_turn(&game);
        for (int move = 0; move < 8; move++)
            seats[move] = game_mover(&game, move) == SEAT_FIRST ? '1' : '2';
        expect_same_text(seats, cases[i].seats, "case %zu", i);
        CHECK(turn.settled && !turn.may_choose && turn.swapped == cases[i].swapped, "case %zu", i);
    }
}

Test(opening, decisions_come_after_three_stones_and_five)
{
    static const struct {
        const char *opening, *choices;
        int moves;
        enum seat seat;
        bool may_choose, may_ask_more;
    } cases[] = {
        {"swap", "", 2, SEAT_FIRST, false, false},    {"swap", "", 3, SEAT_SECOND, true, false},
        {"swap2", "", 3, SEAT_SECOND, true, true},    {"swap2", "m", 3, SEAT_SECOND, false, false},
        {"swap2", "m", 4, SEAT_SECOND, false, false}, {"swap2", "m", 5, SEAT_FIRST, true, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game = opened(cases[i].opening, cases[i].choices, cases[i].moves);
        struct turn turn = game_turn(&game);
        CHECK(turn.seat == cases[i].seat && turn.may_choose == cases[i].may_choose &&
                  turn.may_ask_more == cases[i].may_ask_more && !turn.settled && !turn.swapped,
              "case %zu", i);
    }
}

Test(opening, taking_stones_back_takes_back_the_choices_made_after_them)
{
    static const int left[] = {0, 0, 0, 1, 1, 2, 2};
    for (int moves = 0; moves < (int)COUNT_OF(left); moves++) {
        struct game game = opened("swap2", "mx", 8);
        game_rewind(&game, moves);
        CHECK(game_choices(&game).count == left[moves], "%d moves", moves);
        CHECK(game_turn(&game).swapped == (left[moves] == 2), "%d moves", moves);
    }
}

Test(opening, the_log_has_each_act_where_it_was_made)
{
    struct game game = opened("swap2", "mx", 7);
    char kinds[16] = "";
    for (int i = 0; i < game.act_count; i++)
        kinds[i] = game_act_at(&game, i).kind == ACT_STONE ? 's' : 'c';
    expect_same_text(kinds, "ssscsscss");
    expect_same_text(moves_text(&game), "h8 a1 a15 o1 o15 d10 j3");
    CHECK(cell_equal(game_move(&game, 3), cell_at(14, 0)) &&
          cell_equal(game_move(&game, 6), cell_at(9, 2)));
}

Test(opening, a_stone_at_a_decision_takes_its_side)
{
    struct game game = opened("swap2", "", 3);
    expect_number(game_play(&game, cell_at(5, 5)), MOVE_OK);
    CHECK(game_choices(&game).count == 1 && game_choices(&game).made[0] == CHOICE_X);
    CHECK(game_turn(&game).settled && !game_choose(&game, CHOICE_O));
}

Test(opening, a_log_with_a_choice_missing_or_to_spare_does_not_replay)
{
    static const struct cell moves[] = {{7, 7}, {0, 0}, {0, 14}, {14, 0}};
    static const struct {
        const char *opening, *choices;
        int moves;
    } cases[] = {
        {"swap", "", 4}, {"swap", "o", 2}, {"swap", "m", 3}, {"swap2", "ox", 4}, {"none", "x", 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game;
        game_start_opening(&game, variant_sized("gomoku", 15, 15), opening_find(cases[i].opening));
        CHECK(!game_replay(&game, moves, cases[i].moves, choices_of(cases[i].choices)), "case %zu",
              i);
    }
}

Test(opening, an_opening_needs_room_and_single_stones)
{
    static const struct {
        const char *opening, *rule;
        int width, height;
        bool suits;
    } cases[] = {
        {"none", "connect6", 19, 19, true}, {"swap2", "connect6", 19, 19, false},
        {"swap", "tictactoe", 9, 9, false}, {"swap2", "renju", 5, 5, true},
        {"pro", "gomoku", 7, 7, true},      {"pro", "gomoku", 15, 6, false},
        {"longpro", "caro", 9, 9, true},    {"longpro", "caro", 8, 9, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK(opening_suits(opening_find(cases[i].opening),
                            variant_sized(cases[i].rule, cases[i].width, cases[i].height)) ==
                  cases[i].suits,
              "case %zu", i);
}
