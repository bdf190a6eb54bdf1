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
    world_advance(2 * SECOND);
    world_set_disk_full(true);
    say(ann, "a1");
    world_set_disk_full(false);
    hear(bob, "stalled 1 yes");
    hear_after(61 * SECOND, bob, "stalled 1 no");
    hear_after(3 * SECOND, bob, "over 1 x time ...");
}

Test(storage, a_full_disk_saves_nobody_who_has_not_tried_to_move)
{
    begin("permove=5");
    world_advance(4 * SECOND);
    world_set_disk_full(true);
    say(bob, "draw");
    hear(bob, "err storage ...");
    say(ann, "draw");
    world_advance(2 * SECOND);
    world_set_disk_full(false);
    say(ann, "a1");
    world_advance(SECOND);
    expect_text(hear(bob, "... 1 ..."), "over 1 x time ...");
}

Test(storage, a_grace_ends_on_time_while_the_clock_is_stalled)
{
    begin("permove=5");
    world_set_disk_full(true);
    say(ann, "a1");
    fake_conn_drop(ann);
    world_advance(30 * SECOND);
    world_set_disk_full(false);
    hear_after(30 * SECOND, bob, "over 1 x left ...");
}

Test(storage, a_crash_just_after_a_full_disk_charges_nothing_for_it)
{
    begin("clock=1+0");
    world_advance(3 * SECOND);
    world_set_disk_full(true);
    say(ann, "a1");
    world_advance(HOUR);
    world_set_disk_full(false);
    for (int i = 0; i < 30; i++) {
        world_advance(100);
        CHECK(world_query("SELECT spent + iif(running, value - running, 0) FROM journal, counters"
                          " WHERE name = 'uptime' ORDER BY entry DESC") <= 3 * SECOND);
    }
}

Test(storage, a_job_that_meets_bad_data_fails_alone)
{
    begin("clock=1+0");
    struct conn *const others[] = {arrive("play"), arrive("play")};
    db_script(world_database(), "DELETE FROM open_games WHERE id = 2");
    say(others[0], "restart");
    fake_conn_write(others[1], "restart\n", 8);
    fake_conn_write(ann, "a1\n", 3);
    world_settle();
    hear(others[1], "err storage ...");
    hear(bob, "moved 1 3 o a1 ...");
    expect_number(world_query("SELECT count(*) FROM open_games"), 1);
    CHECK(!store_is_failing(server->store));
}

Test(storage, a_bad_row_costs_one_game_and_is_kept)
{
    static const char *const damage[] = {
        "UPDATE open_games SET terms = 'rule=go' WHERE id = %d",
        "UPDATE open_games SET started = -9223372036854775807 WHERE id = %d",
        "UPDATE journal SET moves = x'6363' WHERE game = %d",
        "UPDATE journal SET kept = 600 WHERE game = %d AND kept = 1",
        "UPDATE journal SET choices = x'000000' WHERE game = %d",
        "UPDATE journal SET time1 = 9223372036854775807 WHERE game = %d",
        "UPDATE journal SET adjourned = -9223372036854775807 WHERE game = %d",
        "UPDATE journal SET running = -9223372036854775807 WHERE game = %d",
    };
    for (int i = 0; i < (int)COUNT_OF(damage); i++) {
        begin("");
        const char *token = ann_token;
        db_script(world_database(), format(damage[i], 2 * i + 1));
        server = world_restart(0);
        begin("");
        server = world_restart(0);
        hear(arrive(format("resume %s", token)), "err storage ...");
        hear(arrive(format("resume %s\nresign", ann_token)), "ok resign");
    }
    world_advance(25 * HOUR);
    expect_number(world_query("SELECT count(*) FROM open_games"), COUNT_OF(damage));

    db_script(world_database(), "UPDATE open_games SET terms = 'rule=gomoku' WHERE id = 1");
    hear(arrive("board 1"), "state 1 ... moves=h8,h9");
}

Test(storage, bad_finished_rows_names_and_ratings_harm_nothing_else)
{
    for (int i = 0; i < 2; i++) {
        meet_rated("");
        say(side_of("o"), "a1");
        say(side_of("x"), "a2\nresign");
    }
    db_script(world_database(),
              "UPDATE games SET terms = '' WHERE id = 1; UPDATE ratings SET rating = 1e300;"
              "UPDATE scores SET draws = 9223372036854775807;"
              "UPDATE games SET name1 = CAST(x'ff0a6120' AS TEXT), name2 = '';"
              "UPDATE accounts SET name = CAST(x'c0' AS TEXT) WHERE id = 2");
    say(ann, "history\ntop gomoku\nscore bob");
    hear(ann, "item game game=2 ... o=\ufffd\ufffda_ x=unknown ...");
    expect_text(fake_conn_read(ann), "ok history");
    hear(ann, "item rating rank=2 name=\ufffd rule=gomoku rating=1500 ...");
    hear(ann, "ok score score=...-0");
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
    struct db *db = world_database();
    char *script = "";
    sqlite3_stmt *row = db_query(
        db, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
        NULL);
    while (db_next(db, row))
        script = format("%sALTER TABLE %s ADD COLUMN extra DEFAULT 7;", script, db_text(row, 0));
    db_script(db, script);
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
