#include <string.h>

#include "common/base/macros.h"
#include "common/rules/opening.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

SUITE(opening);

static int cells_allowed(const char *opening, int size, const char *moves)
{
    struct game game;
    game_start(&game, variant_sized("gomoku", size, size));
    play_cells(&game, moves);
    int count = 0;
    for (int i = 0; i < size * size; i++)
        count += opening_allows(opening_find(opening), &game, cell_at(i % size, i / size));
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
        cr_assert_eq(cells_allowed(cases[i].opening, cases[i].size, cases[i].moves),
                     cases[i].allowed, "case %zu", i);
}

Test(opening, the_centre_of_an_even_board_is_gomocups)
{
    struct cell centres[] = {board_centre(&(struct board){.width = 15, .height = 15}),
                             board_centre(&(struct board){.width = 20, .height = 20}),
                             board_centre(&(struct board){.width = 7, .height = 10})};
    cr_assert_str_eq(cells_text(centres, 3), "h8 k10 d5");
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
        struct duty duty;
        for (int move = 0; move < 8; move++) {
            duty = opening_duty(opening_find(cases[i].opening), rule_find("gomoku"),
                                choices_of(cases[i].choices), move);
            seats[move] = duty.seat == SEAT_FIRST ? '1' : '2';
        }
        cr_assert_str_eq(seats, cases[i].seats, "case %zu", i);
        cr_assert(duty.settled && !duty.may_choose && duty.swapped == cases[i].swapped, "case %zu",
                  i);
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
        struct duty duty = opening_duty(opening_find(cases[i].opening), rule_find("renju"),
                                        choices_of(cases[i].choices), cases[i].moves);
        cr_assert(duty.seat == cases[i].seat && duty.may_choose == cases[i].may_choose &&
                      duty.may_ask_more == cases[i].may_ask_more && !duty.settled && !duty.swapped,
                  "case %zu", i);
    }
}

Test(opening, taking_stones_back_takes_back_the_choices_made_after_them)
{
    static const int left[] = {0, 0, 0, 1, 1, 2, 2};
    for (int moves = 0; moves < (int)COUNT_OF(left); moves++)
        cr_assert_eq(opening_rewind(opening_find("swap2"), choices_of("mx"), moves).count,
                     left[moves], "%d moves", moves);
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
        cr_assert_eq(opening_suits(opening_find(cases[i].opening),
                                   variant_sized(cases[i].rule, cases[i].width, cases[i].height)),
                     cases[i].suits, "case %zu", i);
}
