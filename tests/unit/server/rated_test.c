/* Nobody can steal a rated result, or dodge one. */
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(rated);

static void begin_rated(const char *terms)
{
    meet_rated(terms);
    say(side_of("o"), "a1");
    say(side_of("x"), "a2");
}

Test(rated, the_first_back_after_a_restart_cannot_void_the_game_but_may_win_it)
{
    begin_rated("");
    world_advance(5 * SECOND);
    server = world_restart(MINUTE);
    ann = arrive(format("resume %s\nclaim", ann_token));
    hear(ann, "state 1 ... grace=300 adjourned=yes then=forfeit ...");
    hear(ann, "err denied bob has 300 more seconds ...");
    hear_after(5 * MINUTE, ann, "over 1 ... left ... ratings=...");
    expect_number(world_query("SELECT account FROM ratings WHERE rating > 1500"), 1);
}

Test(rated, downtime_counts_as_standing_so_nobody_forfeits_for_a_long_outage)
{
    begin_rated("");
    world_advance(5 * SECOND);
    server = world_restart(48 * HOUR);
    world_settle();
    server = world_restart(0);
    ann = arrive(format("resume %s", ann_token));
    hear(ann, "state 1 ... then=claim ...");
    world_advance(HOUR);
    say(ann, "claim");
    hear(ann, "over 1 void aborted ...");
}

Test(rated, a_restart_neither_charges_its_downtime_nor_refunds_the_turn)
{
    begin_rated("");
    for (int left_s = 1780; left_s >= 1740; left_s -= 20) {
        world_advance(20 * SECOND);
        server = world_restart(MINUTE);
        ann = arrive(format("resume %s", ann_token));
        bob = arrive(format("resume %s", bob_token));
        hear(bob, format("state 1 ... time=%d000,1800000 ...", left_s));
    }
}

Test(rated, whoever_aborts_gets_the_same_side_next_by_lot_by_rematch_and_after_a_restart)
{
    for (int round = 0; round < 8; round++) {
        meet_rated("");
        bool ann_dodges = side_of("x") == ann;
        say(side_of("x"), "resign");
        world_advance(HOUR);
        if (round % 2) {
            say(ann, "rematch");
            say(bob, "rematch");
            hear(side_of("x"), "start ... you=x ...");
        } else {
            server = world_restart(0);
            meet_rated("");
            CHECK((side_of("x") == ann) == ann_dodges);
        }
        say(side_of("o"), "a1");
        say(side_of("x"), "a2\nresign");
        expect_number(world_query("SELECT count(*) FROM aborts"), 0);
    }
}

Test(rated, the_third_abort_brings_a_wait_which_grows_and_leaves_casual_play_alone)
{
    for (int aborts = 1; aborts <= 4; aborts++) {
        meet_rated("");
        say(ann, "resign");
        if (aborts < 3)
            continue;
        say(ann, "rematch\nplay bot=1\nresign");
        hear(ann, format("err rate ... in %d s.", 60 << (aborts - 3)));
        hear(ann, "ok play");
        world_advance((MINUTE << (aborts - 3)) - SECOND);
        say(ann, "play gomoku clock=1+0 rated=yes");
        hear(ann, "err rate ... in 1 s.");
        world_advance(SECOND);
    }
}

Test(rated, a_game_that_moves_no_rating_pays_for_no_abort_and_is_held_to_no_side)
{
    meet_rated("");
    say(side_of("x"), "resign");
    world_advance(HOUR);
    meet_rated("size=3 k=3 room=staged");
    struct conn *o = side_of("o"), *x = side_of("x");
    for (int round = 0; round < 2; round++) {
        say(round ? x : o, "a1");
        say(round ? o : x, "a2\nresign\nrematch");
        say(round ? x : o, "rematch");
        hear(round ? o : x, "start ... you=o ...");
    }
    expect_number(world_query("SELECT count FROM aborts WHERE seat = 1"), 1);
}

Test(rated, aborting_on_another_board_buys_no_side)
{
    meet_rated("size=3 k=3");
    say(side_of("o"), "resign");
    expect_number(world_query(format("SELECT count FROM aborts WHERE seat = %d", SEAT_NONE)), 1);
}

Test(rated, games_staged_between_aborts_do_not_put_off_the_wait)
{
    for (int aborts = 0; aborts < 2; aborts++) {
        meet_rated("");
        say(ann, "resign");
        begin_rated(aborts ? "room=staged" : "");
        say(bob, "resign");
    }
    meet_rated("");
    say(ann, "resign\nrematch");
    hear(ann, "err rate ... in 60 s.");
}

Test(rated, a_rematch_or_a_challenge_is_with_the_account_that_it_was_made_to)
{
    begin_rated("");
    say(bob, "resign");
    say(ann, "rematch");
    say(bob, "logout\nregister mallory correct-horse\nrematch");
    hear(bob, "err denied bob is no longer signed in.");

    say(ann, "play vs=mallory clock=1+0 rated=yes");
    say(bob, "logout\nregister trudy correct-horse\nplay vs=ann rated=yes");
    hear(bob, "err denied ...another name.");

    struct conn *guest = arrive("name cy");
    say(ann, "cancel\nplay vs=cy clock=1+0 rated=yes");
    say(guest, "register cy correct-horse\nplay vs=ann rated=yes");
    hear(guest, "start ...");
}

Test(rated, only_the_usual_board_moves_a_rating)
{
    static const char *const boards[] = {"size=3 k=3", "size=19", "size=15x14", "k=4",
                                         "size=15 k=5"};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        begin_rated(boards[i]);
        say(bob, "resign");
        expect_number(world_query("SELECT count(*) FROM ratings"),
                      i + 1 < COUNT_OF(boards) ? 0 : 2);
    }
}

Test(rated, an_abort_is_the_fault_of_whoever_is_gone_however_the_other_ends_the_game)
{
    for (int waits = 0; waits < 2; waits++) {
        meet_rated("");
        struct conn *stayer = side_of("o");
        world_advance(SECOND); /* so the first move's minute ends before the grace */
        fake_conn_drop(side_of("x"));
        if (waits)
            world_advance(MINUTE - SECOND);
        else
            say(stayer, "resign");
        hear(stayer, "over ... void aborted ...");
        expect_number(world_query("SELECT sum(count) FROM aborts WHERE seat = 1"), 1 + waits);
        expect_number(world_query("SELECT count(*) FROM aborts"), 1);
    }
}

Test(rated, giving_up_on_an_opponent_after_a_restart_is_nobodys_abort)
{
    meet_rated("");
    server = world_restart(0);
    hear(arrive(format("resume %s\nresign", ann_token)), "over 1 void aborted ...");
    expect_number(world_query("SELECT count(*) FROM aborts"), 0);
}
