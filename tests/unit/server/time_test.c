/* What takes minutes or days, on a clock that is moved by hand. */
#include <string.h>

#include "common/base/alloc.h"
#include "server/play/table.h"
#include "tests/fake/world.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE };

static struct hall *hall;
static struct conn *ann, *bob;
static const char *ann_token, *bob_token;

static void open_world(void)
{
    hall = world_open(&(struct hall_settings){.grace_ms = MINUTE, .max_deserted = 1}, 1);
}

static void close_world(void)
{
    world_close();
    end_test();
}

SUITE(time, .init = open_world, .fini = close_world);

static void say(struct conn *conn, const char *lines)
{
    fake_conn_write(conn, lines, strlen(lines));
    fake_conn_write(conn, "\n", 1);
    world_settle();
}

/* The first unread line that matches, or NULL. */
static const char *seek_line(struct conn *conn, const char *pattern)
{
    for (const char *line; (line = fake_conn_read(conn));)
        if (text_matches(line, pattern))
            return keep(xstrdup(line));
    return NULL;
}

static const char *hear(struct conn *conn, const char *pattern)
{
    const char *line = seek_line(conn, pattern);
    if (!line)
        fail("no line like: %s", pattern);
    return line;
}

static void free_conn(void *conn)
{
    fake_conn_free(conn);
}

static struct conn *arrive_from(const char *origin, const char *lines)
{
    struct conn *conn = fake_conn_open(hall, origin);
    at_test_end(free_conn, conn);
    say(conn, lines);
    return conn;
}

static struct conn *arrive(const char *lines)
{
    return arrive_from("192.0.2.1", lines);
}

/* Each has made one move. */
static void begin(const char *terms)
{
    ann = arrive(format("view none\nname ann\nplay gomoku %s", terms));
    bob = arrive(format("view none\nname bob\nplay gomoku %s", terms));
    ann_token = find_field(hear(ann, "start ..."), "token");
    bob_token = find_field(hear(bob, "start ..."), "token");
    say(ann, "h8");
    say(bob, "h9");
}

/* That line comes after exactly that long, and not a millisecond sooner. */
static void hear_after(int64_t duration_ms, struct conn *conn, const char *pattern)
{
    world_advance(duration_ms - 1);
    CHECK(!seek_line(conn, pattern));
    world_advance(1);
    hear(conn, pattern);
}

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
    hall = world_restart(HOUR);
    world_advance(10 * HOUR);
    hall = world_restart(HOUR);
    ann = arrive(format("resume %s", ann_token));
    hear(ann, "state 1 ... gone=x adjourned=yes moves=h8,h9");
    hear_after(2 * HOUR, ann, "over 1 void aborted ...");
}

static void abandon(void)
{
    fake_conn_drop(ann);
    fake_conn_drop(bob);
    world_settle();
}

Test(time, abandoned_games_leave_memory_and_come_back_whole)
{
    for (int i = 0; i < 100; i++) {
        begin("clock=1+0");
        world_advance(SECOND);
        say(ann, "a1\ndraw");
        abandon();
    }
    expect_number(HASH_COUNT(hall->tables), 1);
    hear(arrive("board 50"), "state 50 ... adjourned=yes moves=h8,h9,a1");
    expect_number(HASH_COUNT(hall->tables), 1);

    hall = world_restart(HOUR);
    ann = arrive(format("resume %s", ann_token));
    hear(ann, "state 100 ... time=59000,60000 offer=o:draw ... moves=h8,h9,a1");
    hear(ann, "ok resume name=ann");
    bob = arrive(format("resume %s\nb1", bob_token));
    hear(ann, "moved 100 4 x b1 ...");
    hall = world_restart(0);
    hear(arrive("board 100"), "state 100 ... moves=h8,h9,a1,b1");

    world_advance(22 * HOUR);
    expect_number(world_query("SELECT count(*) FROM open_games"), 100);
    world_advance(HOUR + 2 * MINUTE);
    expect_number(world_query("SELECT count(*) FROM games WHERE result = 'void'"), 99);
}

Test(time, signing_in_returns_to_a_parked_game)
{
    begin("");
    abandon();
    ann = arrive("register ann correct-horse\nplay");
    bob = arrive("play");
    abandon();
    expect_number(world_query("SELECT game FROM parked"), 2);
    hear(arrive("login ann correct-horse"), "state 2 ... you=o ...");
}

Test(time, downtime_is_charged_to_nobody)
{
    begin("clock=1+0");
    world_advance(10 * SECOND);
    say(ann, "a1");
    hall = world_restart(HOUR);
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

Test(time, nobody_loses_on_time_to_a_full_disk)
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

Test(time, a_held_clock_runs_again_once_storage_has_worked_for_a_minute)
{
    begin("permove=5");
    world_set_disk_full(true);
    world_advance(6 * SECOND);
    world_set_disk_full(false);
    hear(bob, "stalled 1 yes");
    hear_after(61 * SECOND, bob, "stalled 1 no");
    hear_after(5 * SECOND, bob, "over 1 x time ...");
}

Test(time, a_failed_start_leaves_the_offer_waiting)
{
    ann = arrive("play");
    world_set_disk_full(true);
    bob = arrive("play");
    hear(bob, "err storage ...");
    world_set_disk_full(false);
    say(bob, "play");
    hear(ann, "start ... you=o ...");
}

Test(time, the_journal_stays_short_and_a_slow_game_survives_its_trimming)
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
    hall = world_restart(0);
    hear(arrive(format("resume %s", bob_token)), "state 1 ... moves=h8,h9,a1");
}

Test(time, one_address_makes_sixty_accounts_and_then_one_a_minute)
{
    hall->settings.rate = 200;
    for (int i = 0; i < 60; i++)
        hear(arrive(format("register player%d correct-horse", i)), "ok register ...");
    hear(arrive("register late correct-horse"), "err rate ...");
    world_advance(MINUTE);
    hear(arrive("register late correct-horse"), "ok register ...");
    hall->settings.rate = 0;
    hear(arrive("register later correct-horse"), "ok register ...");
}

Test(time, an_accounts_ten_newest_tokens_work)
{
    const char *tokens[11] = {
        find_field(hear(arrive("register ann correct-horse"), "ok ..."), "token")};
    for (int i = 1; i < 11; i++)
        tokens[i] = find_field(hear(arrive("login ann correct-horse"), "ok ..."), "token");
    hear(arrive(format("auth %s", tokens[0])), "err denied ...");
    hear(arrive(format("auth %s", tokens[1])), "ok auth name=ann");
}

Test(time, guessing_slows_a_name_but_never_locks_its_owner_out)
{
    fake_conn_drop(arrive("register ann correct-horse"));
    struct conn *last = NULL;
    for (int i = 0; i < 20; i++)
        last = arrive_from("198.51.100.7", "login ann wrong-guess");
    hear(last, "err rate ...");
    ann = arrive("login ann correct-horse");
    hear_after(4 * SECOND, ann, "ok login name=ann token=...");
}

Test(time, a_club_that_signs_in_at_once_from_one_address_is_not_taken_for_a_guesser)
{
    struct conn *members[12];
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        fake_conn_drop(arrive(format("register member%zu correct-horse", i)));
        members[i] = arrive_from("198.51.100.7", "");
    }
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *login = format("login member%zu correct-horse\n", i);
        fake_conn_write(members[i], login, strlen(login));
    }
    world_settle();
    for (int i = 0; i < 10; i++)
        world_advance(SECOND / 10);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        hear(members[i], "ok login ...");
}

Test(time, a_queue_waits_for_a_client_that_is_far_behind_with_its_reading)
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

Test(time, a_slowed_script_does_not_miss_the_end_that_it_waits_for)
{
    begin("");
    hall->settings.rate = 1;
    say(bob, "wait offer\nrestart");
    say(ann, "ping\nping\nping\nping\nping\nrestart\nwait end");
    world_advance(5 * SECOND);
    hear(ann, "ok wait result=void");
}
