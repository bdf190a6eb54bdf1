/* The journal, new columns, and a disk that fails. */
#include "server/store/db.h"
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(storage);

Test(storage, nobody_loses_on_time_to_a_full_disk)
{
    begin("permove=5");
    world_advance(4 * SECOND);
    world_set_disk_full(true);
    say(ann, "a1");
    hear(ann, "err storage ...");
    hear(bob, "stalled 1 yes");
    world_advance(HOUR);
    world_set_disk_full(false);
    world_advance(50 * SECOND);
    say(ann, "a1");
    hear(bob, "moved 1 3 o a1 next=x time=5000,5000");
    hear_after(5 * SECOND, bob, "over 1 o time ...");
}

Test(storage, a_held_clock_runs_again_once_storage_has_worked_for_a_minute)
{
    begin("permove=5");
    world_set_disk_full(true);
    world_advance(6 * SECOND);
    world_set_disk_full(false);
    hear(bob, "stalled 1 yes");
    hear_after(61 * SECOND, bob, "stalled 1 no");
    hear_after(5 * SECOND, bob, "over 1 x time ...");
}

Test(storage, a_failed_start_leaves_the_offer_waiting)
{
    ann = arrive("play");
    world_set_disk_full(true);
    bob = arrive("play");
    hear(bob, "err storage ...");
    world_set_disk_full(false);
    say(bob, "play");
    hear(ann, "start ... you=o ...");
}

Test(storage, the_journal_stays_short_and_a_slow_game_survives_its_trimming)
{
    begin("");
    struct conn *const quick[] = {arrive("view none\nplay"), arrive("view none\nplay")};
    for (int i = 0; i < 12000; i++) {
        say(quick[0], "a1\nundo");
        say(quick[1], "undo");
        text_clear(&quick[0]->output);
        text_clear(&quick[1]->output);
        if (i == 100)
            say(ann, "a1");
    }
    CHECK(world_query("SELECT max(entry) FROM journal") > 36000);
    CHECK(world_query("SELECT min(entry) FROM journal") > 2000);
    server = world_restart(0);
    hear(arrive(format("resume %s", bob_token)), "state 1 ... moves=h8,h9,a1");
}

Test(storage, every_table_may_gain_a_column)
{
    static const char *const tables[] = {"counters", "open_games", "parked", "journal",
                                         "games",    "history",    "scores", "accounts",
                                         "tokens",   "ratings",    "bans"};
    CHECK(world_query("SELECT count(*) FROM sqlite_schema WHERE type = 'table'"
                      " AND name NOT LIKE 'sqlite%'") == COUNT_OF(tables));
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        db_script(world_database(), format("ALTER TABLE %s ADD COLUMN extra DEFAULT 7", tables[i]));
    server = world_restart(0);

    begin("");
    abandon();
    ann = arrive("register cy correct-horse\nplay clock=1+0 rated=yes");
    bob = arrive("register di correct-horse\nplay clock=1+0 rated=yes");
    for (int i = 0; i < 2; i++) {
        say(ann, "a1");
        say(bob, "a2");
    }
    abandon();
    expect_number(world_query("SELECT game FROM parked"), 2);
    server = world_restart(0);
    hear(arrive("board 1"), "state 1 ... moves=h8,h9");
    ann = arrive("login cy correct-horse\nresign\nhistory\nscore di\ntop");
    hear(ann, "item game game=2 ... reason=resign ...");
    hear(ann, "ok score score=0-1-0");
    hear(ann, "item rating rank=1 name=di ...");
    expect_number(world_query("SELECT extra FROM games"), 7);
}

Test(storage, a_game_from_before_a_restart_keeps_its_entries_until_it_has_a_checkpoint)
{
    begin("");
    struct conn *const quick[] = {arrive("view none\nplay"), arrive("view none\nplay")};
    const char *tokens[] = {find_field(hear(quick[0], "start ..."), "token"),
                            find_field(hear(quick[1], "start ..."), "token")};
    for (int i = 0; i < 100; i++) {
        say(quick[0], "a1\nundo");
        say(quick[1], "undo");
    }
    server = world_restart(0);
    world_set_disk_full(true);
    world_settle();
    world_set_disk_full(false);

    /* The other game commits enough for a trim before this one tries its checkpoint again. */
    table_by_number(&server->tables, 2)->retry_ms = 0;
    ann = arrive(format("view none\nresume %s", tokens[0]));
    bob = arrive(format("view none\nresume %s", tokens[1]));
    for (int i = 0; i < 100; i++) {
        say(ann, "a1\nundo");
        say(bob, "undo");
    }
    CHECK(world_query("SELECT max(entry) FROM journal") > 600);
    server = world_restart(0);
    hear(arrive("board 1"), "state 1 ... moves=h8,h9");
}
