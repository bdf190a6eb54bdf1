#include "common/base/random.h"
#include "common/rules/notation.h"
#include "common/wire/message.h"
#include "tests/support/acts.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/table.h"

SUITE(wire_replica);

/* Anything that the server might do to a match. Most commands are moves, so that games end. */
static const char *random_command(const struct match *match, struct random *random)
{
    static const char *const words[] = {"choose o", "choose x", "choose more", "undo",
                                        "undo",     "undo",     "draw",        "restart",
                                        "rematch",  "decline",  "cancel",      "claim"};
    static const char *const names[] = {"ann", "bob", "ann"};
    enum seat actor = match_turn(match).seat;
    enum seat anyone = random_below(random, 2);
    int dice = random_below(random, 100);
    if (dice < 15)
        return format("+%d", 1000 * random_below(random, 8));
    if (dice < 18)
        return format("%s lag %d", names[anyone], random_below(random, 900));
    if (dice < 28 && !match_is_over(match)) {
        int silent_ms = match_both_acted(match) ? random_below(random, 3000) : 0;
        return format("%s %s %d", names[anyone], match->gone[anyone] ? "back" : "gone", silent_ms);
    }
    if (dice < 30 && !match_is_over(match))
        return match->stalled ? "unstall" : "stall";
    if (dice < 60)
        return format("%s %s", names[anyone], words[random_below(random, COUNT_OF(words))]);
    if (dice < 95 && !match_is_over(match))
        return format("%s %s", names[actor], random_act_text(&match->game, random));
    struct cell cell = cell_at(random_below(random, match->game.board.width),
                               random_below(random, match->game.board.height));
    return format("%s %s", names[actor], cell_name(cell).text);
}

/* table_do() compares the replica with the match after every command. */
Test(wire_replica, follows_random_matches)
{
    static const char *const terms[] = {
        "",
        "clock=0.5+1",
        "size=4 k=4 opening=swap permove=20",
        "gomoku size=5 k=4 opening=swap2 clock=1+2 permove=30",
        "standard size=6 opening=swap2",
        "renju size=7 opening=pro clock=2 rated=yes",
        "connect6 size=6 clock=1+1",
        "connect4 size=5x4 clock=1+1",
        "pente size=5 opening=swap2",
        "opening=taraguchi10 clock=5+1",
        "opening=soosyrv8 fouls=lose permove=9",
    };
    struct random random = {7};
    bool seen[UINT8_MAX] = {0};
    for (size_t game = 0; game < 20 * COUNT_OF(terms); game++) {
        struct table *table = table_open(terms[game % COUNT_OF(terms)]);
        for (int left = 120; left > 0; left -= match_is_over(&table->match) ? 30 : 1)
            table_do(table, random_command(&table->match, &random));
        seen[table->match.reason] = true;
    }
    static const enum reason usual[] = {REASON_LINE, REASON_FULL,    REASON_AGREED,
                                        REASON_TIME, REASON_RESTART, REASON_ABORTED};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        CHECK(seen[usual[i]], "no game ended with reason %d", usual[i]);
}

static struct line line;

static bool follows(const struct match *match, const char *string, enum message_reading expected)
{
    struct match_event event;
    return line_split_message(format("%s", string), &line) &&
           message_read_event(&line, match, &event) == expected;
}

Test(wire_replica, bears_what_is_new_and_notices_what_is_wrong)
{
    const struct match *match = &table_play("clock=1", "ann a1;")->replica;
    CHECK(follows(match, "moved 1 2 x b2 next=o eval=+3 time=1,2", MESSAGE_EVENT));
    CHECK(follows(match, "over 1 o meteor score=1-0-0", MESSAGE_EVENT));
    CHECK(follows(match, "offer 1 o tea", MESSAGE_OTHER));
    CHECK(follows(match, "moved 2 2 x b2 next=o", MESSAGE_OTHER));
    CHECK(follows(match, "said 1 bob moved 1 2 x b2", MESSAGE_OTHER));
    static const char *const wrong[] = {
        "moved 1 3 x b2",   "moved 1 2 x",    "moved 1 2 x b2 time=1",         "undone 1 1",
        "undone 1 -1",      "over 1 o line",  "over 1 maybe line score=0-0-0", "gone 1 none",
        "sides 1 choice=o", "chose 1 x more",
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        if (!follows(match, wrong[i], MESSAGE_MALFORMED))
            fail("accepted: %s", wrong[i]);
}

static bool reads(const char *fields)
{
    struct match match;
    enum seat you;
    line_split_message(format("state 1 %s rule=tictactoe o=a x=b score=0-0-0", fields), &line);
    return message_read_match(&line, &match, &you, 0);
}

Test(wire_replica, refuses_a_state_that_could_not_have_arisen)
{
    CHECK(reads("moves=a1,b1 novelty=yes"));
    CHECK(!reads("moves=a1,a1") && !reads("moves=d1") && !reads("moves=1,4,2,5,3,6"));
    CHECK(!reads("choices=o") && !reads("rule=go") && !reads("o=") && !reads("score=1-1"));
    CHECK(!reads("rule=gomoku opening=swap moves=a1,a2,a3,a4"));
    CHECK(!reads("rule=gomoku opening=swap choices=more moves=a1,a2,a3"));
}
