#include "common/wire/terms_text.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/table.h"

SUITE(match_terms);

static const char *outcome(bool agreed, const struct terms *terms, const struct refusal *refusal)
{
    if (!agreed)
        return format("err %s %s", error_name(refusal->code), refusal->why.text);
    struct text words = {0};
    terms_write(&words, terms);
    return (char *)keep(words.bytes) + 1;
}

static const char *settle(const char *words)
{
    struct asked_terms asked = {0};
    struct terms terms;
    struct refusal refusal;
    char *cursor = format("%s", words);
    for (char *word; (word = line_cut_word(&cursor));)
        if (!asked_terms_read_word(&asked, word, &refusal))
            return outcome(false, NULL, &refusal);
    return outcome(terms_settle(&asked, &terms, &refusal), &terms, &refusal);
}

static const char *merge(const char *waiting, const char *newcomer)
{
    struct asked_terms first = asked_from(waiting), second = asked_from(newcomer);
    struct terms terms;
    struct refusal refusal;
    return outcome(terms_merge(&first, &second, &terms, &refusal), &terms, &refusal);
}

Test(match_terms, defaults_are_filled_in_and_the_result_reads_back)
{
    static const char *const cases[][2] = {
        {"", "rule=tictactoe size=3x3 k=3"},
        {"GoMoKu SIZE=7X6 K=4", "rule=gomoku size=7x6 k=4"},
        {"rule=connect6 k=6", "rule=connect6 size=19x19 k=6"},
        {"size=26x3 k=26", "rule=tictactoe size=26x3 k=26"},
        {"renju opening=none rated=no", "rule=renju size=15x15 k=5"},
        {"caro opening=Swap2 clock=5", "rule=caro size=15x15 k=5 opening=swap2 clock=5+0"},
        {"clock=.5+0.25 permove=1.5 rated=YES", "... clock=0.5+0.25 permove=1.5 rated=yes"},
        {"clock=1440+3600 permove=86400", "... clock=1440+3600 permove=86400"},
        {"gomoku size=7 opening=pro", "... opening=pro"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *settled = settle(cases[i][0]);
        expect_text(settled, cases[i][1]);
        expect_text(settle(settled), settled);
    }
}

Test(match_terms, invalid_terms_are_refused)
{
    char *cases = format(
        "chess;size=2;size=27;size=3x;size=x3;size=3x3x3;size=;size=-3;size=99999999999999999999;"
        "k=2;k=4;renju k=4;connect6 k=5;gomoku size=4;side=none;side=b;bot=0;bot=6;clock=0;"
        "clock=0+0;clock=5+;clock=+3;clock=1441;clock=1e3;clock=5+3601;permove=0;permove=0.0001;"
        "opening=soosorv;opening=swap;connect6 opening=pro;gomoku size=7 opening=longpro;rated=1;"
        "rated=yes;rated=yes clock=1 side=o;rated=yes clock=1 bot=1;room=;room=%065d",
        0);
    for (char *words; (words = strsep(&cases, ";"));)
        expect_text(format("%s: %s", words, settle(words)), "...: err terms ...");
    expect_text(settle("colour=o"), "err usage ...\"colour\"...");
    expect_text(settle("gomoku renju"), "err usage ...\"renju\"...");
}

Test(match_terms, friends_take_from_each_other_in_either_order)
{
    static const char *const cases[][3] = {
        {"", "", "rule=tictactoe size=3x3 k=3"},
        {"renju opening=swap clock=5+3", "", "rule=renju size=15x15 k=5 opening=swap clock=5+3"},
        {"gomoku", "size=9", "rule=gomoku size=9x9 k=5"},
        {"k=5", "size=9", "rule=tictactoe size=9x9 k=5"},
        {"clock=1", "permove=5", "... clock=1+0 permove=5"},
        {"clock=1 rated=yes", "rated=yes", "... clock=1+0 rated=yes"},
        {"side=o", "side=x", "rule=..."},
        {"gomoku", "renju", "err terms The other player asked for ..."},
        {"size=9", "size=9x8", "err terms ... size=..."},
        {"k=3", "k=4", "err terms ... k=..."},
        {"opening=none", "opening=pro", "err terms ... opening=..."},
        {"clock=1", "clock=1+1", "err terms ... clock=..."},
        {"permove=1", "permove=2", "err terms ... permove=..."},
        {"clock=1 rated=yes", "", "err terms ...rated..."},
        {"side=x", "side=x", "err terms ... side=x..."},
        {"gomoku", "size=4", "err terms 5 in a row won't fit ..."},
        {"renju", "k=4", "err terms ..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_text(merge(cases[i][0], cases[i][1]), cases[i][2]);
        expect_text(merge(cases[i][1], cases[i][0]), cases[i][2]);
    }
}

static bool is_possible(const char *words)
{
    struct asked_terms asked = asked_from(words);
    struct refusal refusal;
    return terms_are_possible(&asked, &refusal);
}

Test(match_terms, terms_may_wait_for_a_friend_to_complete_them)
{
    CHECK(is_possible("k=9") && is_possible("opening=longpro") && is_possible("rated=yes"));
    CHECK(!is_possible("size=4 k=5") && !is_possible("k=3 opening=swap"));
    CHECK(!is_possible("renju k=4"));
}

static enum side waiting_side(const char *waiting, const char *newcomer)
{
    struct asked_terms first = asked_from(waiting), second = asked_from(newcomer);
    return terms_waiting_side(&first, &second);
}

Test(match_terms, whoever_waited_is_o_unless_someone_asked)
{
    CHECK(waiting_side("", "") == SIDE_O && waiting_side("", "side=x") == SIDE_O);
    CHECK(waiting_side("side=x", "") == SIDE_X && waiting_side("", "side=o") == SIDE_X);
}
