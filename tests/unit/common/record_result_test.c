/* Stated results, and the rule that they point to. */
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/records.h"

SUITE(record_result);

static void expect_labels(const char *const labels[], const char *expected)
{
    for (; *labels; labels++)
        expect_hinted(format(SGF "RE[%s])", *labels), (struct record_hints){0},
                      format(GOMOKU "- | %s", expected));
}

#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})

Test(record_result, each_spelling_gives_its_result)
{
    expect_labels(LABELS("B+", "b+1", "B+Five", "1-0", "1:0", "2-0", " 1 - 0 ", "Black wins",
                         "黑胜", "黑方胜", "黑勝", "黒勝ち", "先手胜", "흑승", "白负", "White lost",
                         "1.0-0.0"),
                  "o");
    expect_labels(LABELS("W+", "0:1", "0–1", "0 - 1", "0-2", "0：1", "0—1", "white won", "白胜",
                         "后手胜", "0-1 (34 moves)", "W + 5"),
                  "x");
    expect_labels(LABELS("0", "Draw", "Jigo", "1/2-1/2", "½-½", "0.5:0.5", "0,5-0,5", "1-1", "1/2",
                         "和棋", "平局", "="),
                  "draw agreement");
    expect_labels(LABELS("B+R", "B+Resign", "White resigned", "黑中盘胜", "白认输",
                         "Black wins by resignation"),
                  "o resignation");
    expect_labels(LABELS("W+T", "W+Time", "White wins on time", "黑超时负"), "x time");
    expect_labels(LABELS("W+F", "W+Forfeit", "W+Foul", "黑禁手负"), "x forfeit");
}

Test(record_result, what_is_not_understood_is_never_guessed)
{
    expect_labels(LABELS("0-0", "3-1", "10-0", "1-0?", "01", "1", "0.7", "0-", "B", "Bob wins",
                         "Black", "black wins or not", "drawing", "黑", "黑胜率高", "黑优", "和谐",
                         "0x1", "Voided"),
                  "note: RE[*");
}

#define OVERLINE ";B[ch];W[aa];B[dh];W[ac];B[eh];W[ae];B[gh];W[ag];B[hh];W[ai];B[fh])"
#define BEFORE_OVERLINE "c8 a15 d8 a13 e8 a11 g8 a9 h8 a7"
#define DOUBLE_THREE ";B[fh];W[aa];B[gh];W[ac];B[hi];W[ae];B[hj];W[ag];B[hh])"
#define BEFORE_THREES "f8 a15 g8 a13 h7 a11 h6 a9"

Test(record_result, an_unnamed_rule_is_one_under_which_the_result_is_right)
{
    static const char *const cases[][2] = {
        {SGF "RE[W+F]" OVERLINE,
         "renju 15x15 " BEFORE_OVERLINE " | x forfeit | note: the last move, "
         "f8, lost as an overline, and is left off the board | note: no rule "
         "is named; read as renju, under which the stated result is right"},
        {SGF "RE[B+]" OVERLINE, GOMOKU BEFORE_OVERLINE " f8 | o board"},
        {SGF "RE[0]" OVERLINE, "standard 15x15 " BEFORE_OVERLINE " f8 | draw agreement | note*"},
        {SGF "RU[gomoku]RE[W+]" OVERLINE,
         GOMOKU BEFORE_OVERLINE " f8 | o board | note: the stated*"},
        {SGF "RE[白胜]" DOUBLE_THREE, "renju 15x15 " BEFORE_THREES " | x forfeit | note*"},
        {SGF "RE[W+T]" DOUBLE_THREE, GOMOKU BEFORE_THREES " h8 | x time"},
        {SGF "RE[B+R]" DOUBLE_THREE, GOMOKU BEFORE_THREES " h8 | o resignation"},
        {"b1 a1 c1 g1 d1 a9 e1 c9 f1 0-1", "caro 15x15 b1 a1 c1 g1 d1 a9 e1 c9 f1 | x | note*"},
        {"d8 d9 e8 e9 f8 f9 g8 g9 h8 0-1",
         GOMOKU "d8 d9 e8 e9 f8 f9 g8 g9 h8 | o board | note: the stated*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

#define PSQ_THREES PSQ "6,8,0\n1,1,0\n7,8,0\n1,3,0\n8,9,0\n1,5,0\n8,10,0\n1,7,0\n8,8,0\n"

Test(record_result, an_engines_illegal_last_move_loses)
{
    static const char *const cases[][2] = {
        {PSQ "8,8,0\n9,9,0\n8,8,0\n-1\n",
         GOMOKU "h8 i7 | x forfeit | note: the last move, h8, lost as its cell was taken*"},
        {PSQ_THREES "-1\n0,Renju\n", "renju 15x15 " BEFORE_THREES " | x forfeit | note: the last*"},
        {PSQ_THREES "-1\n", GOMOKU BEFORE_THREES " h8"},
        {PSQ_THREES "-1\n2,renju\n", "refused: line 10, column 1: move 9, h8, is a double three*"},
        {PSQ "8,8,0\n8,8,0\n9,9,0\n-1\n",
         "refused: line 3, column 1: move 2 is on h8, which is taken"},
    };
    expect_all(cases, COUNT_OF(cases));
}
