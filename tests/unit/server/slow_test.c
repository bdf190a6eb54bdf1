/* Slow games: stored seeks, deadlines, days off, chat, and tournaments of them. */
#include "common/base/utc.h"
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(slow);

#define DAY (24 * (int64_t)HOUR)

static struct conn *visit(const char *name, const char *lines)
{
    struct conn *conn = arrive(format("view none\nregister %s correct-horse", name));
    if (!seek_line(conn, "ok register ..."))
        say(conn, format("login %s correct-horse", name));
    count_lines(conn, "...");
    say(conn, lines);
    return conn;
}

/* One short connection, which must bring that line. */
static const char *call(const char *name, const char *lines, const char *pattern)
{
    struct conn *conn = visit(name, lines);
    const char *line = hear(conn, pattern);
    fake_conn_drop(conn);
    world_settle();
    return line;
}

/* Game 1, in which both have moved, and it is ann's turn. */
static void begin_slow(const char *terms)
{
    call("ann", format("play gomoku days=3 %s", terms), "ok play id=1 expires=...");
    call("bob", format("play gomoku days=3 %s", terms), "ok play game=1");
    call("ann", "h8 game=1", "ok move");
    call("bob", "h9 game=1", "ok move");
}

static bool is_running(void)
{
    return world_query("SELECT count(*) FROM slow_games") > 0;
}

static void expect_timeout_after(int64_t duration_ms, const char *result)
{
    world_advance(duration_ms - 1);
    CHECK(is_running());
    world_advance(1);
    CHECK(!is_running());
    call("ann", "history", format("item game game=1 ... result=%s ...", result));
}

Test(slow, a_whole_game_is_played_by_players_who_never_meet)
{
    call("ann", "play days=1", "ok play id=1 ...");
    server = world_restart(HOUR);
    call("bob", "seeks", "item seek name=ann rule=tictactoe ... days=1 id=1 expires=...");
    call("bob", "play vs=ann days=1", "start 1 ... days=1 o=ann x=bob you=x ...");
    const char *moves[] = {"a1", "b1", "a2", "b2"};
    for (int i = 0; i < 4; i++) {
        call(i % 2 ? "bob" : "ann", format("%s game=1\nquit", moves[i]), "ok move");
        CHECK(!server->tables.slow && !server->tables.running);
        server = world_restart(DAY);
    }
    call("ann", "a3 game=1", "over 1 o line ...");
    call("ann", "a3 game=1 n=5", "ok move");
    call("bob", "wait game=1", "ok wait result=o");
    expect_number(count_lines(visit("bob", "mine"), "item ..."), 0);
}

Test(slow, the_deadline_falls_on_time_with_nobody_connected)
{
    begin_slow("");
    expect_timeout_after(3 * DAY, "x");
}

Test(slow, a_game_that_one_never_came_to_is_void)
{
    call("ann", "play days=2", "ok play ...");
    call("bob", "play days=2", "ok play game=1");
    bob = visit("bob", "can days");
    hear_after(2 * DAY, bob, "over 1 void aborted ...");
}

Test(slow, downtime_is_given_back)
{
    begin_slow("");
    world_advance(DAY + 1234);
    server = world_restart(30 * DAY);
    expect_timeout_after(2 * DAY - 1234, "x");
}

Test(slow, a_jump_of_the_system_clock_moves_the_date_and_not_the_time_left)
{
    begin_slow("");
    fake_wall_offset_s += 400 * DAY / SECOND;
    call("ann", "mine",
         format("item game game=1 ... deadline=%s ...",
                utc_text(wall_seconds() + 3 * DAY / SECOND).text));
    world_advance(DAY);
    fake_wall_offset_s -= 800 * DAY / SECOND;
    expect_timeout_after(2 * DAY, "x");
}

Test(slow, nobody_loses_for_a_move_that_could_not_be_stored)
{
    begin_slow("");
    ann = visit("ann", "");
    world_advance(3 * DAY - MINUTE);
    world_set_disk_full(true);
    say(ann, "a1 game=1");
    hear(ann, "err storage ...");
    world_advance(10 * MINUTE);
    world_set_disk_full(false);
    say(ann, "a1 game=1");
    hear(ann, "ok move");
}

Test(slow, days_off_hold_the_clock_and_what_is_unused_comes_back)
{
    begin_slow("");
    world_advance(DAY);
    call("ann", "away 10", "ok away left=20 until=...");
    server = world_restart(DAY);
    world_advance(4 * DAY);
    call("ann", "away 0", "ok away left=26");
    call("ann", "away 27", "err denied You have 26 days off left this year.");
    expect_timeout_after(2 * DAY, "x");
}

Test(slow, days_off_hold_a_turn_that_begins_during_them)
{
    begin_slow("");
    call("bob", "away 5", "ok away ...");
    world_advance(DAY);
    call("ann", "a1 game=1", "ok move");
    expect_timeout_after(7 * DAY, "o");
}

Test(slow, days_off_reach_a_game_that_is_in_memory)
{
    begin_slow("");
    struct conn *watcher = arrive("view none\nwatch 1");
    hear(watcher, "ok watch");
    call("ann", "away 1", "ok away ...");
    hear(watcher, "state 1 ... time=345600000,...");
    fake_conn_drop(watcher);
    expect_timeout_after(4 * DAY, "x");
}

Test(slow, offers_and_chat_wait_for_the_other_player)
{
    begin_slow("");
    call("bob", "say game=1 shall we stop?\ndraw game=1", "ok draw");
    server = world_restart(0);
    ann = visit("ann", "mine\nwait offer game=1\nwait game=1\nmine");
    hear(ann, "item game game=1 ... turn=yes deadline=... you=o offer=draw unread=1");
    hear(ann, "offer 1 ...draw");
    hear(ann, "said 1 bob shall we stop?");
    hear(ann, "item game game=1 ... offer=draw");
    say(ann, "board 1\ndraw game=1");
    hear(ann, "state 1 ... you=o ...");
    hear(ann, "said 1 bob shall we stop?");
    hear(ann, "turn 1 3");
    hear(ann, "over 1 draw agreed ...");
}

Test(slow, a_rematch_is_a_stored_challenge_with_the_sides_swapped)
{
    begin_slow("");
    call("ann", "resign game=1\nrematch game=1", "ok rematch id=2 ...");
    call("ann", "rematch game=1", "err busy ...");
    call("bob", "a1 game=1", "over 1 x resign ...");
    call("bob", "seeks", "item seek name=ann ... challenge=yes id=2 ...");
    call("bob", "rematch game=1", "start 2 ... o=bob x=ann ...");
}

Test(slow, undo_and_restart_work_across_connections)
{
    begin_slow("");
    call("bob", "undo game=1", "ok undo");
    call("ann", "undo game=1", "undone 1 1 ...");
    call("bob", "restart game=1", "ok restart");
    call("ann", "can days\nrestart game=1", "start 2 ... days=3 o=ann ...");
}

Test(slow, mine_puts_the_live_game_first_and_then_the_most_urgent)
{
    call("ann", "play days=5\nplay days=2\nplay days=1 side=x", "ok play id=3 ...");
    call("bob", "play days=5\nplay days=2\nplay days=1", "ok play game=3");
    ann = visit("ann", "play bot=1\nmine");
    hear(ann, "item game game=4 ... turn=yes you=o");
    hear(ann, "item game game=2 ... turn=yes ...");
    hear(ann, "item game game=1 ... turn=yes ...");
    hear(ann, "item game game=3 ... turn=no ...");
}

Test(slow, mine_with_a_token_replaces_nobody)
{
    begin_slow("");
    ann = arrive("login ann correct-horse");
    const char *token = find_field(hear(ann, "ok login ..."), "token");
    hear(arrive(format("mine token=%s", token)), "item game game=1 ... turn=yes ...");
    hear(arrive("mine token=wrong"), "err denied ...");
    CHECK(!seek_line(ann, "bye ..."));
}

Test(slow, a_connection_that_never_named_days_hears_nothing_and_is_put_into_none)
{
    begin_slow("");
    call("ann", "play days=1 room=den", "ok play id=2 ...");
    bob = visit("bob", "play vs=ann room=den");
    hear(bob, "err terms ann offers a slow game; add days=1 to take it.");
    call("ann", "a1 game=1\nplay days=1 vs=bob", "ok play id=3 ...");
    expect_number(count_lines(bob, "..."), 0);
    say(bob, "can days\nplay room=den");
    hear(bob, "ok play game=2");
}

Test(slow, others_cannot_pick_a_game_and_guests_cannot_ask_for_one)
{
    begin_slow("");
    call("cy", "a1 game=1", "err stale ...");
    call("cy", "say game=1 hello", "err stale ...");
    hear(arrive("play days=1"), "err denied ...");
    call("cy", "play days=1 vs=nobody", "err not-found ...");
    call("cy", "play days=15", "err terms ...");
    call("cy", "play days=1 clock=5", "err terms ...");
    call("cy", "play permove=5 days=1", "err terms ...");
}

Test(slow, challenges_are_declined_withdrawn_or_lapse)
{
    bob = visit("bob", "can days");
    ann = visit("ann", "play days=1 vs=bob\nplay days=2 vs=bob\nplay days=3 vs=bob");
    hear(bob, "challenge ann days=1 id=1");
    say(bob, "decline ann");
    expect_number(count_lines(ann, "cancelled bob declined id=..."), 3);
    say(ann, "play days=1 vs=bob\nplay days=1 vs=bob\ncancel days=4");
    hear(bob, "cancelled ann withdrawn id=4");
    world_advance(14 * DAY - MINUTE);
    expect_number(world_query("SELECT count(*) FROM offers"), 1);
    world_advance(2 * MINUTE);
    hear(bob, "cancelled ann withdrawn id=5");
    expect_number(world_query("SELECT count(*) FROM offers"), 0);
}

Test(slow, an_account_has_a_hundred_at_most)
{
    ann = visit("ann", "");
    bob = visit("bob", "");
    for (int i = 0; i < 100; i++) {
        say(ann, "play days=1");
        if (i % 2)
            say(bob, "play days=1");
    }
    expect_number(count_lines(ann, "ok play ..."), 100);
    say(ann, "play days=1\ncancel days\nplay days=1");
    hear(ann, "err busy ...");
    hear(ann, "ok play id=101 ...");
}

Test(slow, a_tournament_runs_with_nobody_there_and_allows_no_days_off)
{
    call("ann", "tournament Cup system=roundrobin cycles=2 days=2\njoin 1", "ok join ...");
    hear(arrive("join 1"), "err denied ...");
    call("bob", "join 1\naway 20", "ok away ...");
    call("ann", "begin 1\naway 20", "ok away ...");
    server = world_restart(DAY);
    world_advance(2 * DAY + MINUTE);
    call("ann", "pairings 1 round=1", "item pairing round=1 ... result=x ...");
    call("ann", "mine", "item game game=2 ... tournament=1 round=2 ...");
    server = world_restart(DAY);
    call("ann", "award 1 2 ann draw", "ok award");
    CHECK(!is_running());
    call("ann", "tournaments 1", "item tournament ... status=finished ...");
}

Test(slow, abandoning_a_tournament_ends_its_games_on_disk)
{
    call("ann", "tournament Cup system=swiss days=2\njoin 1", "ok join ...");
    call("bob", "join 1", "ok join ...");
    call("ann", "begin 1", "ok begin...");
    CHECK(is_running());
    call("ann", "abandon 1", "ok abandon");
    CHECK(!is_running());
}

Test(slow, taking_and_aborting_cannot_wipe_out_the_offers)
{
    ann = visit("ann", "");
    for (int i = 0; i < 10; i++)
        say(ann, "play days=1");
    bob = visit("bob", "");
    for (int game = 1; game <= 10; game++)
        say(bob, format("play days=1\nresign game=%d", game));
    expect_number(count_lines(bob, "err rate ..."), 7);
    expect_number(world_query("SELECT count(*) FROM offers"), 7);
}

Test(slow, nobody_takes_seconds_for_days_unawares)
{
    call("ann", "play vs=ann days=1", "err terms ...");
    call("bob", "play vs=ann days=0.0001\nplay vs=ann days=3", "ok play id=2 ...");
    call("ann", "can days\nplay vs=bob", "err terms ... add days=0.0001 to agree.");
    call("ann", "play vs=bob days=3", "start 1 ... days=3 ...");
}

Test(slow, an_offer_on_other_terms_does_not_block_its_room)
{
    call("ann", "play gomoku room=club days=14", "ok play id=1 ...");
    call("bob", "play renju room=club days=3", "ok play id=2 ...");
    call("bob", "can days\nplay tictactoe room=club", "ok play");
}

Test(slow, both_players_hear_of_days_off_in_a_game_on_disk)
{
    begin_slow("");
    bob = visit("bob", "can days");
    call("ann", "can days\naway 1", "state 1 ... you=o ... time=345600000,...");
    hear(bob, "state 1 ... you=x ... time=345600000,...");
    CHECK(!server->tables.slow);
    expect_timeout_after(4 * DAY, "x");
}

Test(slow, no_crowd_of_offers_hides_a_challenge)
{
    bob = visit("bob", "");
    call("ann", "play days=1\nplay days=2 vs=bob", "ok play id=2 ...");
    say(bob, "seeks limit=1");
    hear(bob, "item seek name=ann days=2 challenge=yes id=2 ...");
    say(bob, format("seeks after=%s", find_field(hear(bob, "ok seeks ..."), "more")));
    hear(bob, "item seek name=ann ... id=1 ...");
    expect_number(count_lines(bob, "item ..."), 0);
}
