/* Those who wait are told who else is waiting, and no loop of offers floods them. */
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(others);

Test(others, a_program_gets_the_list_at_each_change_if_it_asks)
{
    ann = arrive("can chess others\nplay room=secret");
    struct conn *released = arrive("view none\nplay caro");
    world_advance(SECOND);
    hear(ann, "other guest2 rule=caro size=15x15 k=5 new=yes");
    bob = arrive("can all\nplay renju side=x");
    world_advance(SECOND);
    hear(ann, "others 2");
    hear(ann, "other guest2 rule=caro size=15x15 k=5");
    hear(ann, "other guest3 rule=renju size=15x15 k=5 side=x new=yes");
    hear(bob, "others 1");
    expect_number(count_lines(released, "...guest3..."), 0);

    arrive("play vs=guest2");
    fake_conn_drop(bob);
    world_advance(SECOND);
    hear(ann, "others 0");
}

Test(others, a_person_is_told_the_command)
{
    ann = arrive("name ann\nplay");
    bob = arrive("name bob\nplay gomoku clock=5+3");
    world_advance(SECOND);
    expect_number(count_lines(ann, "# bob is waiting for gomoku, 5+3: ...cancel, then play vs=bob"),
                  1);
    expect_number(count_lines(bob, "other..."), 0);
}

Test(others, a_muted_client_hears_nothing_until_it_unmutes)
{
    ann = arrive("can others\nmute\nplay");
    arrive("name bob\nplay gomoku");
    world_advance(SECOND);
    expect_number(count_lines(ann, "...bob..."), 0);
    say(ann, "unmute");
    world_advance(SECOND);
    hear(ann, "other bob ...");
}

Test(others, a_loop_of_offers_floods_nobody_and_hides_nobody)
{
    struct conn *person = arrive("play caro");
    ann = arrive("can others\nview none\nplay");
    bob = arrive("name bob\nplay gomoku");
    for (int i = 0; i < 600; i++) {
        say(bob, "cancel\nplay gomoku");
        world_advance(MINUTE / 600);
    }
    expect_number(count_lines(person, "# ... is waiting for ..."), 10);
    int lists = count_lines(ann, "others ...");
    CHECK(lists > 10 && lists <= 10 + 20, "%d lists in a minute", lists);

    for (int size = 5; size < 15; size++)
        arrive(format("play size=%d", size));
    world_advance(4 * SECOND);
    hear(ann, "others 5");
    hear(ann, "other guest1 rule=caro ...");
}
