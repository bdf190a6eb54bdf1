/* One account on several devices. */
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(devices);

static struct conn *phone, *laptop;

static struct conn *device(void)
{
    return arrive("view none\ncan devices\nlogin ann correct-horse");
}

static void sign_in_twice(void)
{
    phone = arrive("view none\ncan devices\nregister ann correct-horse");
    laptop = device();
    bob = arrive("view none\nname bob");
}

Test(devices, either_moves_and_the_account_is_gone_only_when_both_are)
{
    sign_in_twice();
    say(phone, "play gomoku");
    say(bob, "play gomoku");
    hear(laptop, "start 1 ...");
    say(laptop, "h8");
    say(bob, "h9");
    hear(phone, "turn 1 3");
    say(phone, "h7");
    hear(laptop, "moved 1 3 ...");
    fake_conn_drop(phone);
    phone = device();
    hear(phone, "state 1 ... moves=h8,h9,h7");
    fake_conn_drop(laptop);
    world_settle();
    CHECK(!seek_line(bob, "gone ..."));
    fake_conn_drop(phone);
    world_settle();
    hear(bob, "gone 1 ...");
}

Test(devices, they_wait_as_one)
{
    sign_in_twice();
    say(phone, "play");
    say(laptop, "play\nwho");
    hear(laptop, "err busy ...");
    expect_number(count_lines(laptop, "item player name=ann status=waiting ..."), 1);
    say(phone, "wait");
    say(laptop, "cancel");
    hear(laptop, "ok cancel");
    hear(phone, "err no-game ...");
}

Test(devices, a_challenge_reaches_each_and_outlasts_any_but_the_last)
{
    sign_in_twice();
    say(bob, "play vs=ann");
    hear(phone, "challenge bob");
    hear(laptop, "challenge bob");
    say(laptop, "decline bob");
    hear(phone, "cancelled bob withdrawn");
    hear(bob, "cancelled ann declined");
    say(bob, "play vs=ann");
    fake_conn_drop(phone);
    say(laptop, "play vs=bob");
    hear(bob, "start 1 ...");
}

Test(devices, a_client_that_has_not_said_so_replaces_them_and_is_replaced)
{
    sign_in_twice();
    struct conn *released = arrive("login ann correct-horse");
    hear(phone, "bye replaced ...");
    hear(laptop, "bye replaced ...");
    device();
    hear(released, "bye replaced ...");
}

Test(devices, the_ninth_replaces_the_first)
{
    sign_in_twice();
    for (int i = 3; i <= 8; i++)
        device();
    CHECK(!seek_line(phone, "bye ..."));
    device();
    hear(phone, "bye replaced ...");
    CHECK(!seek_line(laptop, "bye ..."));
}

Test(devices, a_new_password_or_signing_out_dismisses_the_others)
{
    sign_in_twice();
    say(laptop, "logout");
    hear(phone, "bye replaced ...");
    phone = device();
    laptop = device();
    say(laptop, "password correct-horse battery-staple");
    hear(phone, "bye replaced ...");
}

Test(devices, a_rematch_is_with_the_account_though_one_device_has_become_another)
{
    fake_conn_drop(arrive("register cy correct-horse"));
    sign_in_twice();
    say(phone, "play");
    say(bob, "play\nresign");
    say(phone, "login cy correct-horse");
    say(laptop, "rematch");
    say(bob, "rematch");
    hear(bob, "start 2 ... o=bob x=ann ...");
}
