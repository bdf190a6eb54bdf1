/* Files of several games, and the charsets that they come in. */
#include <iconv.h>
#include <string.h>

#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/records.h"

SUITE(record_collection);

#define TWO GOMOKU "h8 i9 j10...\n" GOMOKU "a1 b2 c4...\n"

Test(record_collection, each_format_is_split_into_its_games)
{
    expect_games(SGF "C[(;B[aa\\])];B[hh];W[ig];B[jf])text" SGF ";B[ao];W[bn];B[cl])", TWO);
    expect_games(PSQ "8,8,0\n9,7,0\n10,6,0\n-1\n" PSQ "1,15,0\n2,14,0\n3,12,0\n-1\n", TWO);
    expect_games("h8i9j10\n# another\na1b2c4\n", TWO);
    expect_games("https://a.example/#h8i9j10\n\nwww.a.example/a1b2c4\nthanks", TWO);
    expect_games("D1: h8i9j10\nother a1b2c4\n", TWO);
    expect_games("1. h8i9j10\n2. a1b2c4\nh8\n", TWO GOMOKU "h8\n");
    expect_games("1. h8 i9\n2. j10\n\n1. a1 b2\n2. c4\n", TWO);
    expect_games("0,0, 1,-1, 2,-2\n-7,7, -6,6, -5,4\n", TWO);
    expect_games(
        "[Black \"a\"]\n[White \"b\"]\n\n1. h8 i9 2. j10 *\n\n[Black \"c\"]\n1. a1 b2 2. c4 *",
        TWO);
    expect_games("h8 i9 j10 1-0\nh8 b2 c4\n", GOMOKU "h8 i9 j10 | o\n" GOMOKU "h8 b2 c4\n");
    expect_games("a\nb\n0,0,0\nc\nd\n1,1,0\n",
                 "gomoku 20x20 a20 | a | b\ngomoku 20x20 b19 | c | d\n");
    expect_games("{[C5];B(H,8)}{[C6];B(A,1)}", "renju 15x15 h8\nconnect6 19x19 a1\n");
}

Test(record_collection, a_broken_game_costs_only_itself)
{
    expect_games(SGF ";B[hh];W[hh])" SGF ";B[h8])\n" SGF ";B[aa]\n" SGF ";B[bb])",
                 "refused: line 1, column 26: move 2 is on h8, which is taken\n"
                 "refused: line 1, column 51: B[h8] is not a point...\n"
                 "refused: line 3, column 1: the game is cut short...\n" GOMOKU "b14\n");
}

Test(record_collection, a_game_that_is_cut_inside_a_value_does_not_swallow_the_next)
{
    static const char *const cuts[] = {";B[hh];W[h\n", ";B[hh];W[", "PB[an\n", "C[See [1\\] and\n"};
    for (size_t i = 0; i < COUNT_OF(cuts); i++)
        expect_games(format(SGF "%s(;CA[UTF-8]GM[4]SZ[15];B[bb])", cuts[i]),
                     "refused: ...the game is cut short...\n" GOMOKU "b14\n");
    expect_games(SGF "C[Compare\n(;GM[4\\]SZ[15\\])];B[hh]C[\n(;GM[4])", GOMOKU "h8\n");
}

/* Gives the text again and again, in pieces of every size. */
struct endless {
    const char *text;
    size_t length;
    size_t given;
    size_t total;
};

static ptrdiff_t read_endless(void *context, char *bytes, size_t size, struct problem *problem)
{
    (void)problem;
    struct endless *source = context;
    size_t length = 0;
    for (size_t wanted = 1 + source->given % size;
         length < wanted && source->given < source->total;)
        bytes[length++] = source->text[source->given++ % source->length];
    return (ptrdiff_t)length;
}

static size_t encode(const char *text, const char *charset, char *out, size_t room)
{
    iconv_t converter = iconv_open(charset, "UTF-8");
    char *in = (char *)text;
    size_t left = room - 1;
    CHECK(iconv(converter, &in, &(size_t){strlen(text)}, &out, &left) == 0, "%s in %s", text,
          charset);
    iconv_close(converter);
    *out = '\0';
    return room - 1 - left;
}

Test(record_collection, a_long_file_is_read_only_as_far_as_it_is_wanted)
{
    enum { GAMES = 12000, MOST_AHEAD = 2 * 1024 * 1024 };
    static const char *const charsets[] = {"UTF-8", "UTF-16BE", "GB18030", "SHIFT_JIS"};
    for (size_t i = 0; i < COUNT_OF(charsets); i++) {
        char game[1024];
        size_t length = encode(format("(;PB[山本表]GM[4]SZ[15]\r\nC[%0200d];B[hh])\r\n", 0),
                               charsets[i], game, sizeof game);
        struct endless source = {game, length, .total = GAMES * length};
        struct collection *games =
            collection_open((struct byte_source){read_endless, &source}, (struct record_hints){0});
        size_t count = 0;
        for (; collection_has_next(games); count++) {
            struct record record;
            struct problem problem;
            CHECK(collection_read(games, &record, &problem), "%s: %s", charsets[i], problem.text);
            expect_same_text(record.names[SIDE_O], "山本表", "%s", charsets[i]);
            CHECK(source.given < count * length + MOST_AHEAD);
        }
        expect_number((int64_t)count, GAMES);
        collection_free(games);
    }
}

Test(record_collection, two_short_names_are_enough_to_tell_the_charset)
{
    static const char *const cases[][3] = {
        {"GB18030", "黑方", "白方"},       {"GB18030", "曹冬", "梅凡"},
        {"GB18030", "张伟", "ann"},        {"BIG5", "黑方", "白方"},
        {"BIG5", "林書玄", "陳科翰"},      {"BIG5", "許功蓋", "王小明"},
        {"SHIFT_JIS", "中村茂", "岡部寛"}, {"SHIFT_JIS", "たろう", "ソウタ"},
        {"EUC-KR", "김민수", "이서연"},    {"EUC-KR", "흑", "백"},
        {"CP1251", "Иван", "Пётр"},        {"CP1251", "Сушков В.", "Салникова"},
        {"CP1251", "ИВАНОВ", "ПЕТРОВ"},    {"CP1252", "Müller", "Soosõrv"},
        {"CP1252", "Hääl", "José"},        {"CP1252", "Åsa", "Björn Lönn"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char file[256];
        encode(format(SGF "PB[%s]PW[%s];B[hh])", cases[i][1], cases[i][2]), cases[i][0], file,
               sizeof file);
        expect_hinted(
            file, (struct record_hints){0},
            format(GOMOKU "h8 | %s | %s | note: the file is not UTF-8*", cases[i][1], cases[i][2]));
        expect_hinted(file, (struct record_hints){.charset = cases[i][0]},
                      format(GOMOKU "h8 | %s | %s", cases[i][1], cases[i][2]));
    }
}

Test(record_collection, longer_text_tells_rarer_charsets)
{
    static const char *const cases[][3] = {
        {"KOI8-R", "Иван",
         "Чёрные начинают и выигрывают, но только если белые не успеют поставить свою четвёрку"},
        {"CP1250", "Štěpán",
         "Černý začíná a vyhrává, ale jen když bílý nestihne včas zablokovat "
         "otevřenou trojku; příliš těžká úloha pro začátečníky, řekl předseda"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char file[512];
        encode(format(SGF "PB[%s]PW[b]C[%s])", cases[i][1], cases[i][2]), cases[i][0], file,
               sizeof file);
        expect_hinted(file, (struct record_hints){0},
                      format(GOMOKU "- | %s | b | note*", cases[i][1]));
    }
}

Test(record_collection, a_file_that_names_its_charset_is_believed)
{
    struct record_hints gbk = {.charset = "gbk"};
    expect_games(SGF "CA[gb2312]PB[\xba\xda]PW[b])" SGF "CA[windows-1251]PB[\xba\xda]PW[b])" SGF
                     "PB[黑]PW[b])",
                 GOMOKU "- | 黑 | b\n" GOMOKU "- | єЪ | b\n" GOMOKU "- | 黑 | b\n");
    expect_hinted(
        SGF "CA[windows-1251]PB[\xba\xda]PW[b])", gbk,
        GOMOKU "- | єЪ | b | note: the file's own charset, windows-1251, is used instead of gbk");
    expect_hinted(SGF "CA[UTF-8]PB[黑]PW[b])", gbk, GOMOKU "- | 黑 | b");
    expect_hinted(SGF "CA[UTF-8]PB[\xba\xda]PW[b])", gbk, GOMOKU "- | 黑 | b");
    expect_hinted(SGF "CA[ISO-8859-1]PB[\xba\xda]PW[b])", gbk, GOMOKU "- | 黑 | b");
    expect_hinted(SGF "PB[\xd0\xa1]PW[b])", gbk, GOMOKU "- | 小 | b");
}
