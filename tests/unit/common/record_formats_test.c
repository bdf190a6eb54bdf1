/* The formats that are read but not written, and those that are only named. */
#include <string.h>

#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/records.h"

SUITE(record_formats);

Test(record_formats, text_that_sgf_should_have_escaped_is_read)
{
    static const char *const cases[][2] = {
        {SGF "PW[[club]bob]PB[ann];B[hh])", GOMOKU "h8 | ann | [club]bob"},
        {SGF "PB[ann[club]]PW[[a][b]bob];B[hh])", GOMOKU "h8 | ann[club] | [a][b]bob"},
        {SGF "PB[[X] Ann (3d)]PW[[Y];-)];B[hh])", GOMOKU "h8 | [X] Ann (3d) | [Y];-)"},
        {SGF "PB[a[]PW[[b];B[hh])", GOMOKU "h8 | a[ | [b"},
        {SGF "C[see [1] and [2]; then] ;B[hh])", GOMOKU "h8"},
        {"(;5A[]GM[4]SZ[15]X1[y];B[hh];)", "renju 15x15 h8"},
        {SGF "\nPB[ann] junk PW[bob];B[hh])",
         "refused: line 2, column 9: \"junk\" has no [value]*"},
        {"(;GM[4]SZ[19];B[jj];W[ikkk])", "connect6 19x19 j10 i9 k9 | note*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record_formats, pasted_strings_are_read)
{
    static const char *const same[] = {
        "h8_g7_i9",
        "https://board.example/#/h8g7i9",
        "https://board.example/v2/board/h8_g7_i9/\n",
        "Look: https://board.example/p/?g=gm+h8g7i9#2",
        "www.board.example/?size=15&moves=h8%2Cg7%2Ci9&x=1",
        "https://board.example/renju_h8_g7_i9.html",
        "#h8g7i9",
        "?pos=h8-g7-i9",
        "gomoku h8g7i9",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        expect_hinted(same[i], (struct record_hints){0}, GOMOKU "h8 g7 i9");

    static const char *const cases[][2] = {
        {"position h8 g7",
         GOMOKU "h8 g7 | note: the word before the first move is ignored: \"position\""},
        {"棋谱h8g7", GOMOKU "h8 g7 | note: the word before*"},
        {"Board15x15\nh8 g7", GOMOKU "h8 g7 | note: the text before the first move*"},
        {"I7: h8i9i8", GOMOKU "h8 i9 i8 | note: the word before the first move is ignored: \"I7\""},
        {"h8i9\nc3d4", GOMOKU "h8 i9 c3 d4 | note: the lines of moves were joined*"},
        {"renju h8g7", "renju 15x15 h8 g7"},
        {"https://board.example/game/1234", "refused: line 1, column 1: this link holds no moves*"},
        {"1.j10 2.i9k9 3.j8j11", "connect6 19x19 j10 i9 k9 j8 j11 | note: the stones come two*"},
        {"1. j10 2. i9 k9 3. j8 j11", "connect6 19x19 j10 i9 k9 j8 j11 | note*"},
        {"j10\ni9 k9\nj8 j11\n", "connect6 19x19 j10 i9 k9 j8 j11 | note*"},
        {"h8i9j10k4g7a1", GOMOKU "h8 i9 j10 k4 g7 a1"},
        {"h8i9j10\nk4g7", GOMOKU "h8 i9 j10 k4 g7 | note: the lines of moves were joined*"},
        {"1.h8i9 2.j10k11", GOMOKU "h8 i9 j10 k11"},
        {"h8 i9\nj10 k11\n", GOMOKU "h8 i9 j10 k11"},
        {"h8 i9 j10\nk11 a1 b2",
         GOMOKU "h8 i9 j10 k11 a1 b2 | note: the lines of moves were joined*"},
        {"h8 i9 j10\nk11 i9 b2", "refused: line 2, column 5: move 5 is on i9, which is taken"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record_formats, connect_four_is_read_by_its_columns)
{
    struct record_hints hints = {.rule = rule_find("connect4")};
    static const char *const same[] = {"4453", "d d e c", "1. d d 2. e c", "4 4 5 3\n",
                                       "d1 d2 e1 c1"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        expect_hinted(same[i], hints, "connect4 7x6 d1 d2 e1 c1");
    expect_hinted("1111111", hints,
                  "refused: line 1, column 7: move 7 is in column a, which is full");
    expect_hinted("48", hints, "refused: line 1, column 2: move 2 is off the 7x6 board*");
    expect_hinted("d1 d3", hints, "refused: line 1, column 4: move 2, d3, is not where a stone*");
}

Test(record_formats, lines_of_numbers_are_told_apart)
{
    static const char *const cases[][2] = {
        {"alpha\r\nbeta\r\n10,10,500\r\n0,19,20\r\n", "gomoku 20x20 k10 a1 | alpha | beta"},
        {"1\n2\n0,0,5\n-1\n", "gomoku 20x20 a20 | 1 | 2"},
        {"a\nb\n0,0,5\n1,1", "refused: line 4, column 1: the file is cut short*"},
        {"a\nb\n0,0,5\nx,1,0\n2,2,0\n", "refused: line 4, column 1: \"x,1,0\" is not a move*"},
        {"15\n15\n3\n7 7\n6 8\n8 8\n", GOMOKU "h8 i9 i7"},
        {"10\n12\n1\n0 11\n", "gomoku 12x10 l10"},
        {"15\n15\n3\n7 7\n6 8\n",
         "refused: line 6, column 1: this Yixin file announces 3 moves, but has 2*"},
        {"0,0, 1,-1, -2,1\n",
         GOMOKU "h8 i9 f7 | note: read as Gomocup's offsets from the centre of 15x15*"},
        {"-10,0, 9,9\n", "gomoku 20x20 a10 t1 | note*"},
        {"7,7 8,8\n", "refused: line 1, column 1: \"7,7 8,8\" is not SGF*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

#define TAGS "[Date \"2025.03.16\"]\n[Black \"ann\"]\n[White \"bob\"]\n[GameType \"61,15\"]\n"
#define PLAYOK_HEAD(black, white) "RU[standard]PB[" black "]PW[" white "]DT[2025-03-16]ON[swap2]"

Test(record_formats, playok_names_seats_and_not_colours)
{
    static const char *const trees[][2] = {
        {TAGS "1. f6 k9 2. h11 white 3. -- j8 0-1",
         PLAYOK_HEAD("ann", "bob") "RE[W+];B[fj];W[kg];B[he];SIDE[W];W[jh])"},
        {TAGS "1. f6 k9 2. h11 black 3. j8 0-1",
         PLAYOK_HEAD("bob",
                     "ann") "RE[B+];B[fj];W[kg];B[he];SIDE[B];W[jh]) | note: the first player*"},
        {TAGS "1. f6 k9 2. h11 j8 3. i7 -- 4. white -- 5. a1 *",
         PLAYOK_HEAD("bob",
                     "ann") ";B[fj];W[kg];B[he];SIDE[more];W[jh];B[ii];SIDE[W];W[ao]) | note*"},
    };
    expect_trees(trees, COUNT_OF(trees));
    static const char *const cases[][2] = {
        {TAGS "1. h8 h9 2. i8 1/2-1/2",
         "standard 15x15 h8 h9 i8 | ann | bob | 2025-03-16 | draw agreement"},
        {TAGS "[Result \"1-1\"]\n1. h8 *",
         "standard 15x15 h8 | ann | bob | 2025-03-16 | draw agreement"},
        {"1. f6 k9 2. h11 white 3. -- j8", GOMOKU "f6 k9 h11 j8"},
        {TAGS "1. h8 h9 2. i8",
         "standard 15x15 h8 h9 i8 | ann | bob | 2025-03-16 | note: the closing*"},
        {TAGS "[Result \"1-0\"]\n1. h8 0-1",
         "standard 15x15 h8 | ann | bob | 2025-03-16 | note: two different*"},
        {TAGS "1. h8 h9 3. i8 1-0",
         "refused: line 5, column 10: this number doesn't fit after 2 moves*"},
        {"[GameType \"21,8\"]\n1. a3 b4",
         "refused: line 1, column 1: this PlayOK record is of another game*"},
        {"[White \"a\"]\n[Black \"b\"]\n1. e4 e5 2. Nf3",
         "refused: line 3, column 13: this is the PGN of a game of chess"},
    };
    expect_all(cases, COUNT_OF(cases));
}

Test(record_formats, little_golem_and_contests_are_read)
{
    static const char *const cases[][2] = {
        {"(;FF[4]EV[connect6.ch.1]PB[ann]PW[bob];B[j10];W[i9k9];B[resign])",
         "connect6 19x19 j10 i9 k9 | ann | bob | x resignation"},
        {"(;FF[4]EV[gomoku.ch.1]SZ[15];B[hh];W[ig];B[resign])",
         GOMOKU "h8 i9 | x resignation | note*"},
        {"(;FF[4]EV[connect6.ch.1]\n;B[j10];W[i9k])",
         "refused: line 2, column 9: W[i9k] is not a turn*"},
        {"(;FF[4]\nEV[hex.ch.1]SO[https://www.littlegolem.net];W[aa])",
         "refused: line 2, column 4: this is Little Golem's hex, which is another game"},
        {"{[C5][甲][乙][后手胜][2024.08.01 10:00 北京][CCGC];B(H,8)MARK[1];W(H,10)}",
         "renju 15x15 h8 h10 | 甲 | 乙 | 2024-08-01 | x"},
        {"{[C6];B(J,10);W(I,9);W(K,9)}", "connect6 19x19 j10 i9 k9"},
        {"{[C5];B(H,8);W(H,", "refused: line 1, column 14: \"W(H,\" is not a contest's move*"},
        {"{[C5];B(H,8);", "refused: line 1, column 14: the game is cut short*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

#define TABLES                                                                                     \
    "<?xml version='1.0'?>\n<database><rules><rule id='2' name='Gomoku - Swap 2' category='2'/>"   \
    "</rules><players><player id='7' name='Ann' surname='O&apos;Hara'/><player id='1' "            \
    "surname='Bob'/></players><tournaments><tournament id='1' name='Open' start='2020-05-06' "     \
    "rule='1'/></tournaments><games>\n"
#define GAME(attributes, moves) "<game " attributes "><move>" moves "</move></game>\n"
#define END "</games></database>\n"
#define SIX "h8 h9 h10 i9 g9 a1"

Test(record_formats, renjunets_games_refer_to_its_tables)
{
    expect_games(TABLES GAME("black='7' white='1' tournament='1' bresult='0.5'",
                             "h8 h9") "<!-- <game id='0'> -->" GAME("rule='2' bresult='1'", "a1")
                     GAME("bresult='?'", "") GAME("", "h8 & h9") GAME("", "h8 hh")
                         GAME("bresult='0'", "h8") END,
                 "renju 15x15 h8 h9 | Ann O'Hara | Bob | 2020-05-06 | draw agreement\n"
                 "standard 15x15 a1 | o\n"
                 "renju 15x15 - | note: bresult=\"?\" is not a known result, and is ignored\n"
                 "refused: line 6, column 18: broken XML: ...\n"
                 "refused: line 7, column 1: move 2, \"hh\", is not ...\n"
                 "renju 15x15 h8 | x\n");
    expect_games(TABLES GAME("", "h8"), "renju 15x15 h8 | note: </database> is missing...");
    expect_games(TABLES "<game><move>h8 h", "refused: ...is the file cut short?\n");
    expect_games("<?xml version='1.0' encoding='windows-1251'?><database><players><player id='1' "
                 "name='\xc0'/></players>" GAME("black='1'", "h8") END,
                 "renju 15x15 h8 | А | \n");
}

Test(record_formats, renjunets_swaps_become_an_opening_only_if_they_are_whole)
{
    static const char *const cases[][2] = {
        {TABLES GAME("rule='25' swap='R--R-'", SIX) END,
         "RU[renju]ON[taraguchi10];B[hh];SIDE[B];W[hg];SIDE[B];B[hf];SIDE[W];W[ig];SIDE[W];B[gg];"
         "SIDE[W];W[ao])"},
        {TABLES GAME("rule='25' swap='---' alt='a2 a3 a4 a5 a6 a7 a8 a9 b2'", SIX) END,
         "RU[renju]ON[taraguchi10];B[hh];SIDE[W];W[hg];SIDE[B];B[hf];SIDE[W];W[ig];SIDE[B];OFFER["
         "gg][an][am]*"},
        {TABLES GAME("rule='24' swap='-R' alt='a2,a3'", SIX) END,
         "RU[renju]ON[soosyrv8];B[hh];W[hg];B[hf];SIDE[W];W[ig];FIFTHS[3];SIDE[W];OFFER[gg][an][am]"
         ";B[gg];W[ao])"},
        {TABLES GAME("rule='24' swap='xR' alt='a2'", SIX) END,
         "RU[renju]ON[soosyrv8]C[swap: xR\nalt: a2];B[hh];W[hg];B[hf];W[ig];B[gg];W[ao])"},
        {TABLES
         "<game tournament='1' round='F2' swap='R'><move>h8</move><info>a]b</info></game>" END,
         "RU[renju]DT[2020-05-06]EV[Open]RO[F2]ON[RIF]C[a\\]b\nswap: R];B[hh])"},
    };
    expect_trees(cases, COUNT_OF(cases));
}

#define RENLIB "\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
#define BYTES(literal) literal, sizeof(literal) - 1

Test(record_formats, a_renlib_library_is_one_tree)
{
    expect_bytes(BYTES(RENLIB "\x78\x00\x68\x00\x69\x00\x5a\x40"), "renju 15x15 h8 h9 i9 j10");
    expect_tree(BYTES(RENLIB "\x00\x08root\0\0"
                             "\x78\x80"
                             "\x68\x89\x00\x01title\x08more\0\0"
                             "A\0"
                             "\x01\x40"
                             "\x69\x51\x00\x01"
                             "B]\0\0"
                             "\xef\x40"),
                "RU[renju]C[root](;B[hh]LB[hg:A][ig:B\\]](;W[hg]C[title\nmore];B[aa])(;W[ig]MA[ig])"
                ")(;B[oo]))");
    expect_tree(BYTES(RENLIB "\x78\x48\xba\xda\xca\xa4\0\0"),
                "RU[renju];B[hh]C[黑胜]) | note: the file is not UTF-8*");
    /* White passes in the second variation. */
    expect_tree(BYTES(RENLIB "\x78\x00\x68\xc0\x00\x00\x69\x40"),
                "RU[renju];B[hh](;W[hg])(;B[ig]KO[]))");
    expect_bytes(BYTES(RENLIB "\x78\x00\x68\xc0"),
                 "refused: byte 24: the RenLib library is cut short");
    expect_bytes(BYTES(RENLIB "\x78\x48text"), "refused: byte 22: the RenLib library is cut short");
    expect_bytes(BYTES(RENLIB "\x78\x00\x78\x40"),
                 "refused: byte 22: move 2 is on h8, which is taken");
}

Test(record_formats, other_files_are_refused_by_name_and_never_quoted)
{
    expect_bytes(BYTES("\x1f\x8b\x08\0\0\0\0\0"), "refused: this file is compressed with gzip*");
    expect_bytes(BYTES("PK\x03\x04\x14\0"), "refused: this file is a zip archive*");
    expect_bytes(BYTES("\x89PNG\r\n\x1a\n"), "refused: this file is a PNG image*");
    expect_bytes(BYTES("\x03\x70\x71\x61"), "refused: this file is a binary .pos position*");
    expect_bytes(BYTES("<!DOCTYPE html>\n<p>a1"), "refused: this file is an HTML page*");
    expect_bytes(BYTES("<?xml version='1.0'?><a/>"),
                 "refused: this file is XML, but not RenjuNet's*");
    expect_bytes(BYTES("{\"moves\": [112]}"), "refused: this file is JSON*");
    expect_bytes(BYTES("\x07\x91\x02\xf3 \x15\xaa"),
                 "refused: this file is binary, and in no known format");
    expect_bytes(BYTES("\xd1\x91\xfe\xf3q\xaa\x85"),
                 "refused: this file is in no known format, and is not UTF-8 text");
}
