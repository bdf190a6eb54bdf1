/* Waits and queues that meet a limit. */
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(scripts);

Test(scripts, a_queue_waits_for_a_client_that_is_far_behind_with_its_reading)
{
    begin("");
    say(ann, "queue a1 a2");
    fake_conn_set_congested(ann, true);
    say(bob, "b1");
    CHECK(!seek_line(bob, "moved 1 5 ..."));
    fake_conn_set_congested(ann, false);
    world_settle();
    hear(bob, "moved 1 5 o a2 ...");
}

Test(scripts, a_slowed_script_does_not_miss_the_end_that_it_waits_for)
{
    begin("");
    server->users.limits.rate = 1;
    say(bob, "wait offer\nrestart");
    say(ann, "ping\nping\nping\nping\nping\nrestart\nwait end");
    world_advance(5 * SECOND);
    hear(ann, "ok wait result=void");
}
