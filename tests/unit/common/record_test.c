/* What the readers take, what they refuse and why, and what the writers write. */
#include <string.h>

#include "common/base/version.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"
#include "tests/unit/common/records.h"

SUITE(record);

Test(record, move_lists_are_read_as_people_type_them)
{
    static const char *const same[] = {
        "h8 i9 j10\n",
        "h8i9j10",
        "H8 I9 J10",
        "h8, i9; j10.",
        "h8-i9-j10",
        "\n\n h8\ti9\n\nj10\n\n",
        "1. h8 2. i9 3. j10",
        "1.h8 i9 2.j10",
        "1) h8\n2) i9\n3) j10",
        "0 h8\n1 i9\n2 j10",
        "1. h8 i9\n3. j10",
        "1. h8\n2. i9 j10",
        "1. B h8\n2. W i9\n3. B j10",
        "Black: h8\nWhite: i9\nBlack: j10",
        "Moves: h8 i9 j10",
        "[\"h8\", \"i9\", \"j10\"]",
        "# a1 b2\nh8 {not h9} i9 // nor k9\nj10!?",
        "h8\u00a0i9\uff0cj10",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        expect_hinted(same[i], (struct record_hints){0}, GOMOKU "h8 i9 j10");

    static const char *const cases[][2] = {
        {"1. h8 i9 2. j10 1-0", GOMOKU "h8 i9 j10 | o"},
        {"h8 i9 1/2-1/2", GOMOKU "h8 i9 | draw agreement"},
        {"Club night\nBlack: Ann\n\nh8 i9",
         GOMOKU "h8 i9 | note: the text before the first move is ignored: \"Club night\""},
        {"h8 i9\n\nI resigned, as h9 looked bad\n",
         GOMOKU "h8 i9 | note: line 3: the text after the last move is ignored: \"I resigned,*"},
        {"h8 i9\n25 December 2025", GOMOKU "h8 i9 | note: line 2: the text after*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record, doubtful_move_lists_are_refused)
{
    static const char *const cases[][2] = {
        {"", "refused: the file holds no moves"},
        {"Dear Ann,\nhello", "refused: line 1, column 1: \"Dear Ann,\" is not SGF, Piskvork's*"},
        {"8,8,0\n9,7,0\n", "refused: line 1, column 1: \"8,8,0\" is not SGF*"},
        {"h8 i9 j",
         "refused: line 1, column 7: \"j\" is not a move, such as h8; is the file cut short?"},
        {"h8i9j\n", "refused: line 1, column 5: \"j\" is not a move*"},
        {"1. h8 2. i9 3.", "refused: line 1, column 13: the file is cut short*"},
        {"1. h8 2. i9 3. j", "refused: line 1, column 16: \"j\" is not a move*"},
        {"h8 i9 j1O", "refused: line 1, column 9: \"O\" is not a move*"},
        {"h8 i9 10j", "refused: line 1, column 7: \"10j\" is not a move*"},
        {"h8 i9 j 10", "refused: line 1, column 7: \"j\" is not a move*"},
        {"h8 pass j10", "refused: line 1, column 4: \"pass\" is not a move*"},
        {"h8 i9\nthen a break\nj10", "refused: line 2, column 1: \"then\" is not a move*"},
        {"hh8 i9\nj10", "refused: line 1, column 1: \"hh8\" is not a move*"},
        {"hh8\ni9\nj10", "refused: line 1, column 1: \"hh8\" is not a move*"},
        {"1. hh8\n2. i9", "refused: line 1, column 4: \"hh8\" is not a move*"},
        {"ann and bob played h8\ni9", "refused: line 1, column 1: \"ann\" is not a move*"},
        {"h8 \u04419 j10", "refused: line 1, column 4: \"\u04419\" is not a move*"},
        {"h8 (h9 h10) i9", "refused: line 1, column 4: \"(h9\" is not a move*"},
        {"1. h8\n2. i9\n4. j10", "refused: line 3, column 1: the number 4 doesn't fit after 2*"},
        {"1. h8 i9\n2. j10\n3. k11 a1", "refused: line 3, column 1: the number 3 doesn't fit*"},
        {"Black: h8 h9\nWhite: i9", "refused: line 1, column 11: move 2 is by black (o), but*"},
        {"h8 i9\n  h8", "refused: line 2, column 3: move 3 is on h8, which is taken"},
        {"h8 h0", "refused: line 1, column 4: move 2 is off the 15x15 board*"},
        {"h8 z99999999999", "refused: line 1, column 4: move 2 is off the 15x15 board (--size*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record, sgf_is_read_as_programs_write_it)
{
    static const char *const same[] = {
        SGF ";B[hh];W[ig])",
        " (\n;GM [4] SZ [ 15 ]\n; B [hh]\n\n; W[ig] ;\n)\n-- \nSent from a phone (;",
        "From: ann (;\n\n" SGF ";B[hh];W[ig])",
        "(;gm[4]sz[15:15];b[HH];w[IG])",
        "(;GaMe[4]SiZe[15x15];Black[hh];White[ig])",
        SGF "C[(;B[aa\\];W[bb\\]) \\\\];B[hh]BL[3]C[\nPiskvorky 20x20\n];W[ig]LB[aa:1][bb:2])",
        SGF "(;B[hh](;W[ig])(;W[hh];B[zz]))(;B[aa]))",
        SGF "RU[0]BR[5]WR[4]PBX[no]RE[?]DT[]PB[ ];B[hh];W[i\\\ng])",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        expect_hinted(same[i], (struct record_hints){0}, GOMOKU "h8 i9");

    static const char *const cases[][2] = {
        {SGF "PB[a\\]b\\\\]PW[two\nlines]DT[2021.11.04 18:40:20]RU[4]RE[W+Resign])",
         "renju 15x15 - | a]b\\ | two lines | 2021-11-04 | x resignation"},
        {SGF "RU[Standard]RE[B+T]DT[20240425])", "standard 15x15 - | 2024-04-25 | o time"},
        {SGF "RU[8]RE[Draw]DT[2024\u5e744\u6708])", "caro 15x15 - | 2024-04 | draw agreement"},
        {SGF "RU[Taraguchi-10]RE[Void]DT[1999])", "renju 15x15 - | 1999 | void"},
        {SGF "RU[41]DT[01/02/2024])", GOMOKU "- | note: RU[41] is not a known rule, and is ignored"
                                             " | note: DT[01/02/2024] is left out*"},
        {"(;GM[4]SZ[7:4]RU[gomoku k=4];B[aa];W[gd])", "gomoku 7x4 k=4 a4 g1"},
        {"(;GM[4]SZ[20];B[tt])", "gomoku 20x20 t1"},
        {"(;GM[4];B[aa])", GOMOKU "a15 | note: no board size is given; read as 15x15*"},
        {SGF "AB[hh:hi]AW[ig];W[aa])", GOMOKU "h8 i9 h7 a15 | note: the stones that were set up*"},
        {SGF ";B[hh];W[];B[tt])", GOMOKU "h8 | note: the passes after the last move*"},
        {SGF ";B[hh])\n" SGF ";B[aa])",
         GOMOKU "h8 | note: only the first game is read; another is on line 2"},
        {"(;GM[1]SZ[15];B[hh])", GOMOKU "h8 | note: the file doesn't say GM[4]*"},
        {"(;GM[5]SZ[15];B[hh])", GOMOKU "h8 | note: the file doesn't say GM[4]*"},
        {"(;SZ[15];B[hh])", GOMOKU "h8 | note: the file doesn't say GM[4]*"},
        {"(;GM[4]SZ[3]RE[W+];B[aa];W[ab];B[ba];W[bb];B[ca])",
         "tictactoe 3x3 a3 a2 b3 b2 c3 | o board | note: the stated result differs*"},
        {SGF "RU[renju]RE[W+];B[fh];W[aa];B[gh];W[ac];B[hi];W[ae];B[hj];W[ag];B[hh])",
         "renju 15x15 f8 a15 g8 a13 h7 a11 h6 a9 | x forfeit | note: the last move, h8, lost*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record, broken_sgf_is_refused)
{
    static const char *const cases[][2] = {
        {SGF "\n;B[hh]", "refused: line 2, column 7: the file is cut short*"},
        {SGF "\nC[one\ntwo", "refused: line 2, column 2: the file is cut short*"},
        {SGF "\n;B[hh](;W[ig])(;W[", "refused: line 2, column 18: the file is cut short*"},
        {SGF "\nC[a]b;B[hh])", "refused: line 2, column 5: \"b\" has no [value]*"},
        {SGF "\n;B[hh](;W[ig]);B[aa])", "refused: line 2, column 15: expected \"(\" or \")\"*"},
        {SGF "\n;B[hh]);W[ig])", "refused: line 2, column 8: a move after the game's closing*"},
        {SGF "\n;B[h8])", "refused: line 2, column 2: B[h8] is not a point*"},
        {SGF "\n;B[hh];B[ig];B[aa])", "refused: line 2, column 8: move 2 is by black (o), but*"},
        {SGF "\n;W[hh])", "refused: line 2, column 2: move 1 is by white (x), but black (o)*"},
        {SGF "\n;B[ap])", "refused: line 2, column 2: move 1 is off the 15x15 board"},
        {SGF "\n;B[hh];W[];B[aa])", "refused: line 2, column 8: a pass*"},
        {SGF "\nAB[aa:zz])", "refused: line 2, column 1: a stone is set up off the 15x15 board"},
        {"(;SZ[19];B[aa];W[bb]\n;B[aa])",
         "refused: line 2, column 2: move 3 is on a19, which is taken"},
        {"(;GM[1]SZ[19];B[aa];W[bb]\n;B[aa])",
         "refused: line 2, column 2: move 3 is on a19, which is taken"},
        {SGF "\nSZ[19])", "refused: line 2, column 1: the board was already given as 15x15"},
        {SGF "RU[renju];B[fh];W[aa];B[gh];W[ac];B[hi];W[ae];B[hj];W[ag]\n;B[hh])",
         "refused: line 2, column 2: move 9, h8, is a double three, which renju forbids"},
        {"(;GM[4]SZ[27])", "refused: line 1, column 8: the board is 27x27; a side must be 3 to 26"},
        {"(;GM[4]SZ[big])", "refused: line 1, column 8: SZ[big] is not a board size*"},
        {"(;GM[4]SZ[4]RU[renju])", "refused: renju cannot be played to 5 in a row on 4x4"},
        {"(;GM[2]SZ[8];B[dd])", "refused: line 1, column 3: GM[2] is another game*"},
        {"(;GM[1]SZ[9];B[ba];W[aa];B[ab];W[cc];B[aa])",
         "refused: line 1, column 38: move 5 is on a9, which is taken; with no GM[4], this is "
         "probably a game of Go"},
        {"(;GM[1]SZ[9];B[cc];W[];B[])",
         "refused: line 1, column 20: a pass, which these rules don't have; with no*"},
        {"(;SZ[19])", "refused: line 1, column 1: this SGF has neither GM[4] nor any move"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record, psq_is_read_with_any_part_of_its_trailer)
{
    static const char *const cases[][2] = {
        {PSQ "8,8,0\n9,7,1250\nann\nbob\n-1\n", GOMOKU "h8 i9 | ann | bob"},
        {"PISKVORKY 15X15, 0:0, 1\n8,8,0\nann\nbob\n0", GOMOKU "h8 | bob | ann"},
        {"A title\n" PSQ "\n 8, 8, -4 \n\n9,7\n\n-1\nthanks!", GOMOKU "h8 i9"},
        {"Piskvorky 7x5, 0:0, 0\n1,1,0\n7,5,0\n1\n", "gomoku 7x5 a5 g1"},
        {PSQ "8,8,0\n12\n-1\n-1\n2,Caro\n", "caro 15x15 h8 | 12 | -1"},
        {PSQ "8,8,0\n-1\n1,Freestyle15_2\n", GOMOKU "h8"},
        {PSQ "8,8,0\n-1\n1,renju\n", "renju 15x15 h8 | x"},
        {PSQ "8,8,0\n-1\n1,Ninuki\n", GOMOKU "h8 | note: \"Ninuki\" is not a known rule*"},
        {PSQ "8,8,0\n(;B[aa])\nbob\n-1\n", GOMOKU "h8 | (;B[aa]) | bob"},
        {PSQ "8,8,0\nann\n\n-1\n", GOMOKU "h8 | note: line 3: the text after the last move*"},
        {PSQ "8,8,0\n9,7,0", GOMOKU "h8 i9 | note: the closing line, such as -1, is missing*"},
        {PSQ "8,8\n9,7", GOMOKU "h8 i9 | note: the closing line*"},
        {PSQ "8,8,0\n-1\n" PSQ "1,1,0\n-1\n", GOMOKU "h8 | note: only the first game is read*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record, broken_psq_is_refused)
{
    static const char *const cases[][2] = {
        {"Piskvorky 15x1", "refused: line 1, column 15: the file is cut short in its first line"},
        {"Piskvorky 15, 0:0, 0\n", "refused: line 1, column 11: expected a board size*"},
        {"Piskvorky 50x50, 0:0, 0\n", "refused: line 1, column 11: the board is 50x50*"},
        {PSQ "8,8,0\n1", "refused: line 3, column 1: the file is cut short: \"1\" is not a move*"},
        {PSQ "8,8,0\n12,1", "refused: line 3, column 1: the file is cut short*"},
        {PSQ "8,8,0\n12,\n", "refused: line 3, column 1: \"12,\" is not a move*"},
        {PSQ "8,8,0\n9,x,0\nann\nbob\n-1\n", "refused: line 3, column 1: \"9,x,0\" is not a move*"},
        {PSQ "8,8,0\nx,9,0\nann\nbob\n-1\n", "refused: line 3, column 1: \"x,9,0\" is not a move*"},
        {PSQ "8,8,0\noops\n9,7,0\n-1\n", "refused: line 3, column 1: \"oops\" is not a move*"},
        {PSQ "8;8;0\n9;7;0\n-1\n", "refused: line 2, column 1: \"8;8;0\" is not a move*"},
        {PSQ "8,8,0\n-1\n9,7,0\n", "refused: line 4, column 1: a move after the game's closing*"},
        {PSQ "0,8,0\n", "refused: line 2, column 1: move 1 is off the 15x15 board"},
        {PSQ "8,264,0\n", "refused: line 2, column 1: move 1 is off the 15x15 board"},
        {PSQ "8,8,0\n8,8,0\n", "refused: line 3, column 1: move 2 is on h8, which is taken"},
    };
    expect_all(cases, COUNT_OF(cases));
}

#define OVERLINE "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1"
#define BLOCKED_FIVE "b1 a1 c1 g1 d1 a9 e1 c9 f1"
#define SIX_FOR_X "s19 a1 b1 s17 s15 c1 d1 s13 s11 e1 f1"

Test(record, without_a_rule_the_first_that_fits_is_used)
{
    static const char *const cases[][2] = {
        {"a1 a2 b2 a3 c3", "tictactoe 3x3 a1 a2 b2 a3 c3 | o board | note: no rule is named*"},
        {"a1 a2 b2 a3 c3 b1", GOMOKU "a1 a2 b2 a3 c3 b1 | note: no rule is named; read as gomoku*"},
        {OVERLINE, GOMOKU OVERLINE " | o board"},
        {OVERLINE " h8",
         "standard 15x15 " OVERLINE
         " h8 | note: no rule is named; read as standard, the first that fits (otherwise line 1, "
         "column 34: move 12 comes after the end of the gomoku game)"},
        {BLOCKED_FIVE " h8", "caro 15x15 " BLOCKED_FIVE " h8 | note: no rule is named*"},
        {SGF ";B[hh];W[aa];W[bb])", "connect6 15x15 h8 a15 b14 | note: no rule is named*"},
        {SIX_FOR_X, "connect6 19x19 " SIX_FOR_X " | x board | note: no rule is named*"},
        {"h8 p1", "gomoku 19x19 h8 p1 | note: no board size is given; read as 19x19*"},
        {"h8 a20", "gomoku 20x20 h8 a20 | note: no board size is given; read as 20x20*"},
        {SGF ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]\n;W[eb])",
         "refused: line 2, column 2: move 10 comes after the end of the gomoku game"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record, hints_supply_only_what_the_file_does_not_say)
{
    struct record_hints renju = {.rule = rule_find("renju")};
    expect_hinted("a1 b2", renju, "renju 15x15 a1 b2");
    expect_hinted("a1 p1", renju,
                  "refused: line 1, column 4: move 2 is off the 15x15 board (--size*");
    expect_hinted(OVERLINE, renju, "refused: line 1, column 31: move 11, d1, is an overline*");
    expect_hinted(SGF "RU[caro])", renju,
                  "caro 15x15 - | note: the file's own rule, caro, is used*");

    struct record_hints board = {.width = 9, .height = 7};
    expect_hinted("a1 b2", board, "gomoku 9x7 a1 b2");
    expect_hinted("(;GM[4];B[aa])", board, "gomoku 9x7 a7");
    expect_hinted(PSQ "-1\n", board, GOMOKU "- | note: the file's own board, 15x15, is used*");

    expect_hinted("a1 b2", (struct record_hints){.k = 4}, GOMOKU "k=4 a1 b2");
    expect_hinted("a1", (struct record_hints){.k = 20},
                  "refused: no rule is played to 20 in a row*");
    expect_hinted("5 1 9", (struct record_hints){.rule = rule_find("tictactoe")},
                  "tictactoe 3x3 b2 a3 c1");
}

Test(record, names_are_decoded_and_made_safe)
{
    static const char *const cases[][2] = {
        {SGF "PB[Zo\xeb]PW[\x8a])", GOMOKU "- | Zo\u00eb | \u0160 | note: the file is not UTF-8*"},
        {SGF "CA[ISO-8859-1]PB[Zo\xeb]PW[b])", GOMOKU "- | Zo\u00eb | b"},
        {SGF "CA[ISO-8859-1]PB[Zo\u00eb]PW[b])", GOMOKU "- | Zo\u00eb | b"},
        {SGF "CA[windows-1251]PB[\xc0\xed\xff]PW[b])", GOMOKU "- | \u0410\u043d\u044f | b"},
        /* These are valid UTF-8 too, by chance, and by an editor's doing. */
        {SGF "CA[gb2312]PB[\xd0\xa1]PW[b])", GOMOKU "- | \u5c0f | b"},
        {SGF "CA[gb2312]PB[\u5c0f\u738b]PW[b])", GOMOKU "- | \u5c0f\u738b | b"},
        /* The second bytes of these are a backslash and a closing bracket. */
        {SGF "PB[\x95\x5c]PW[\x83\x5d]CA[Shift_JIS];B[hh])", GOMOKU "h8 | \u8868 | \u30be"},
        {SGF "PW[\x83\x5d]PB[\x95\x5c];B[hh])", GOMOKU "h8 | \u8868 | \u30be | note*"},
        {SGF "CA[UTF-16]PB[Zo\xeb]PW[b])", GOMOKU "- | Zo\u00eb | b | note*"},
        {SGF "CA[nonesuch]PB[Zo\xeb]PW[b])", GOMOKU "- | Zo\u00eb | b | note*"},
        {PSQ "(;CA[gb2312]\nZo\u00eb\n-1\n", GOMOKU "- | (;CA[gb2312] | Zo\u00eb"},
        {PSQ "Zo\xeb\nZo\u00eb\n-1\n", GOMOKU "- | Zo\u00eb | Zo\u00eb | note*"},
        {SGF "PB[\x1b[2J]PW[\xc2\x9b\x7f\u2028])", GOMOKU "- | \ufffd[2J | \ufffd\ufffd\ufffd"},
        {SGF ";B[\x1b[2J])", "refused: line 1, column 20: B[...] is not a point*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

static void expect_repeated(const char *head, const char *piece, int count, const char *tail,
                            const char *expected)
{
    struct text file = {0};
    text_add(&file, head);
    for (int i = 0; i < count; i++)
        text_add(&file, piece);
    text_add(&file, tail);
    expect_hinted(file.bytes, (struct record_hints){0}, expected);
    text_free(&file);
}

Test(record, limits_hold_exactly)
{
    char closing[RECORD_MAX_DEPTH + 1] = "";
    memset(closing, ')', RECORD_MAX_DEPTH);
    expect_repeated(SGF, "(;", RECORD_MAX_DEPTH - 1, closing, GOMOKU "-");
    expect_repeated(SGF "\n", "(;", RECORD_MAX_DEPTH, "",
                    "refused: line 2, column 1999: variations are nested more than 1000 deep*");
    expect_repeated("h8 #", "....", RECORD_MAX_BYTES / 4 - 1, "", GOMOKU "h8");
    expect_repeated("h8 #", "....", RECORD_MAX_BYTES / 4 - 1, ".",
                    "refused: a game is larger than 16 MiB*");
    expect_repeated(SGF "\n", "AE[aa:oo]", RECORD_MAX_ENTRIES / 225 + 1, ")",
                    "refused: line 2, column 79993: more than 2000000 moves, set-up stones*");

    struct text name = {0};
    text_add(&name, GOMOKU "- | ");
    for (int i = 0; i < 127; i++)
        text_add(&name, "\u00eb");
    text_add(&name, " | b | note: a name was cut to 255 bytes");
    expect_repeated(SGF "PW[b]PB[", "\u00eb", 128, "])", name.bytes);
    text_free(&name);
}

Test(record, each_format_is_written_as_its_programs_expect)
{
    static const char *const expected[][2] = {
        {"moves", "h8 i9 a1\n"},
        {"SGF",
         "(;FF[4]GM[4]CA[UTF-8]AP[inarow:" INAROW_VERSION "]SZ[15]RU[renju]PB[a\\]\\\\]PW[8,8]"
         "DT[2025-03-01]RE[W+T]\n;B[hh];W[ig];B[ao])\n"},
        {"psq", PSQ "8,8,0\n9,7,0\n1,15,0\na]\\\n\"8,8\"\n-1\n1,renju\n"},
    };
    struct record record = {.names = {"a]\\", "8,8"},
                            .date = "2025-03-01",
                            .result = RESULT_X,
                            .ending = RECORD_END_TIME};
    game_start(&record.game, variant_default(rule_find("renju")));
    play_cells(&record.game, "h8 i9 a1");
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        struct text out = {0};
        enum record_format format;
        CHECK(record_format_parse(expected[i][0], &format));
        record_write(&out, &record, format);
        expect_same_text(out.bytes, expected[i][1]);
        text_free(&out);
    }
}
