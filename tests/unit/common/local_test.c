#include <stdio.h>
#include <string.h>

#include "common/match/local.h"
#include "common/rules/notation.h"
#include "common/wire/message.h"
#include "common/wire/words.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(local);

static struct local_play play;
static int64_t now_ms;

static void open_game(bool has_computer, enum seat first_player)
{
    struct terms terms;
    struct match match;
    CHECK(terms_settle(&(struct asked_terms){.time.base_ms = 60000}, &terms, &(struct refusal){0}));
    match_start(&match, &terms, now_ms);
    match.id = 1;
    snprintf(match.names[first_player], NAME_SIZE, "ann");
    snprintf(match.names[seat_other(first_player)], NAME_SIZE, "bob");
    local_open(&play, &match, first_player, has_computer);
}

/* Cells, offers and `tick`, a second apart. Returns whether the last one was allowed. */
static bool act(const char *script)
{
    bool allowed = true;
    char *rest = format("%s", script);
    for (const char *word; (word = line_cut_word(&rest));) {
        CHECK(allowed, "before %s", word);
        struct action action = {ACTION_OFFER, local_person(&play), .offer = offer_parse(word)};
        if (cell_parse(word, &play.now.match.game.board, &action.cell)) {
            action.kind = ACTION_MOVE;
            action.seat = match_turn(&play.now.match).seat;
        } else if (strcmp(word, "tick") == 0) {
            action.kind = ACTION_TICK;
        }
        now_ms += 1000;
        allowed =
            local_act(&play, &action, now_ms, &(struct local_change){0}, &(struct refusal){0});
    }
    return allowed;
}

static const char *state(void)
{
    struct text text = {0};
    message_write_state(&text, &play.now.match, SEAT_NONE, now_ms);
    return keep(text.bytes);
}

Test(local, undo_takes_a_result_out_of_the_score_and_a_rematch_swaps_sides)
{
    open_game(false, SEAT_FIRST);
    CHECK(!act("undo"));
    CHECK(act("a1 a2 b2 a3 c3"));
    expect_text(state(), "... score=1-0-0 ...");
    CHECK(act("undo"));
    expect_text(state(), "... score=0-0-0 ... moves=a1,a2,b2,a3");
    CHECK(act("c3 rematch a1 b1 draw"));
    expect_text(state(), "state 2 ... o=bob x=ann next=none score=0-1-1 ...");
}

Test(local, undo_brings_a_restarted_game_back_even_after_the_computer_has_opened)
{
    open_game(true, SEAT_SECOND);
    CHECK(act("b2 a1 c1 restart a3"));
    expect_text(state(), "state 2 ... moves=a3");
    CHECK(act("undo"));
    expect_text(state(), "state 1 ... time=59000,59000 ... moves=b2,a1,c1");
    CHECK(act("undo"));
    expect_text(state(), "... moves=b2");
    CHECK(!act("undo"));
    CHECK(!act("draw"));
}

Test(local, only_a_running_clock_ends_a_game_and_undo_refills_it)
{
    open_game(false, SEAT_FIRST);
    now_ms += 600000;
    CHECK(act("tick a1 b2"));
    now_ms = local_deadline(&play);
    CHECK(act("tick"));
    expect_text(state(), "... score=0-1-0 time=0,60000 result=x reason=time ...");

    struct match stored = play.now.match;
    local_open(&play, &stored, SEAT_FIRST, false);
    CHECK(act("undo"));
    expect_text(state(), "... score=0-0-0 time=60000,60000 ... moves=a1");
}
