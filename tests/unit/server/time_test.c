/* Clocks, grace periods and adjournments. */
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(time);

Test(time, a_first_move_has_a_minute)
{
    ann = arrive("play clock=5+0");
    bob = arrive("play clock=5+0");
    world_advance(59 * SECOND);
    say(ann, "b2");
    hear_after(MINUTE, ann, "over 1 void aborted ...");
}

Test(time, the_grace_runs_out)
{
    begin("");
    fake_conn_drop(ann);
    hear(bob, "gone 1 o grace=60");
    hear(arrive("name ann"), "err name-taken ...");
    hear_after(MINUTE, bob, "over 1 x left score=0-1-0");
    hear(arrive("name ann"), "ok name");
}

Test(time, an_idle_opponent_can_be_claimed_after_ten_minutes)
{
    begin("");
    world_advance(10 * MINUTE - 1);
    say(bob, "claim");
    hear(bob, "err denied ...");
    world_advance(1);
    say(ann, "claim");
    hear(ann, "err denied ...");
    say(bob, "claim");
    hear(ann, "over 1 void aborted score=0-0-0");
}

Test(time, an_adjourned_game_has_one_day_however_often_the_server_restarts)
{
    begin("");
    fake_conn_drop(ann);
    fake_conn_drop(bob);
    world_advance(10 * HOUR);
    server = world_restart(HOUR);
    world_advance(10 * HOUR);
    server = world_restart(HOUR);
    ann = arrive(format("resume %s", ann_token));
    hear(ann, "state 1 ... gone=x adjourned=yes moves=h8,h9");
    hear_after(2 * HOUR, ann, "over 1 void aborted ...");
}

Test(time, downtime_is_charged_to_nobody)
{
    begin("clock=1+0");
    world_advance(10 * SECOND);
    say(ann, "a1");
    server = world_restart(HOUR);
    bob = arrive(format("resume %s", bob_token));
    world_advance(HOUR);
    ann = arrive(format("resume %s", ann_token));
    hear(ann, "state 1 ... time=50000,60000 ...");
    hear_after(MINUTE, ann, "over 1 o time ...");
}

Test(time, lag_is_refunded_only_as_far_as_the_quota_goes)
{
    begin("clock=1+0");
    ann->round_trip_ms = 5 * SECOND;
    /* The quota gains 390 ms a move: three to start with, and one for the first move. */
    const int refunds[] = {1560, 390, 390};
    int left = MINUTE;
    for (int i = 0; i < 3; i++) {
        world_advance(5 * SECOND);
        say(ann, format("a%d", i + 1));
        left -= 5 * SECOND - refunds[i];
        hear(bob, format("moved 1 %d o ... time=%d,60000", 3 + 2 * i, left));
        say(bob, format("o%d", i + 1));
    }
}
