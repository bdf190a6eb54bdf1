/* One client can't spoil the server for the others. */
#include <string.h>

#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(neighbours);

#define FAR_AWAY "198.51.100.7"

static const char *repeated(int count, const char *line)
{
    size_t length = strlen(line);
    char *lines = format("%*s", count * (int)length, "");
    for (int i = 0; i < count; i++)
        memcpy(lines + (size_t)i * length, line, length + 1);
    return lines;
}

Test(neighbours, neither_redialling_nor_another_name_renews_the_commands)
{
    limit_as_usual();
    struct conn *conn = arrive(repeated(990, "ping\n"));
    expect_number(count_lines(conn, "ok ping"), 990);
    fake_conn_drop(conn);
    conn = arrive(format("name ann\n%s", repeated(990, "ping\n")));
    CHECK(count_lines(conn, "ok ping") < 40); /* a connection's first lines don't wait */
    world_advance(SECOND);
    expect_number(count_lines(conn, "ok ping"), 200);
    expect_number(count_lines(arrive_from(FAR_AWAY, repeated(990, "ping\n")), "ok ping"), 990);
}

Test(neighbours, blank_lines_and_refused_commands_are_not_free)
{
    limit_as_usual();
    struct conn *conn = arrive(format("%sping", repeated(12000, "\n")));
    world_advance(900);
    CHECK(!seek_line(conn, "ok ping"));
    world_advance(200);
    hear(conn, "ok ping");

    conn = arrive_from(FAR_AWAY, repeated(5000, "seeks\n"));
    world_advance(SECOND);
    CHECK(count_lines(conn, "err rate ...") <= 201);
}

Test(neighbours, a_flood_from_an_address_is_bounded_and_slows_no_move_from_it)
{
    limit_as_usual();
    begin("clock=1+0");
    struct conn *flooders[40];
    for (size_t i = 0; i < COUNT_OF(flooders); i++)
        flooders[i] = arrive("");
    int served = 0;
    for (size_t i = 0; i < COUNT_OF(flooders); i++) {
        say(flooders[i], repeated(1000, "ping\n"));
        served += count_lines(flooders[i], "ok ping");
    }
    CHECK(served <= 10000 + 40 * 50, "%d", served);
    say(ann, repeated(45, "ping\n")); /* which leaves her nothing in reserve */
    say(ann, "z1\nh9\na1");
    hear(bob, "moved 1 3 o a1 next=x time=60000,60000");
}

Test(neighbours, refused_moves_count_against_the_address)
{
    limit_as_usual();
    struct conn *movers[20];
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        struct conn *opener = arrive("play");
        movers[i] = arrive("play");
        say(opener, "a1");
    }
    int refused = 0;
    for (size_t i = 0; i < COUNT_OF(movers); i++) {
        say(movers[i], repeated(900, "a1\n"));
        refused += count_lines(movers[i], "err occupied ...");
    }
    CHECK(refused > 9000 && refused <= 10000 + 20 * (50 + 3), "%d", refused);
}

Test(neighbours, chat_offers_and_challenges_have_small_allowances)
{
    limit_as_usual();
    begin("");
    say(ann, repeated(100, "say hi\n"));
    expect_number(count_lines(bob, "said ..."), 20);
    say(ann, repeated(100, "draw\ncancel\n"));
    expect_number(count_lines(bob, "offer ..."), 20);

    fake_conn_drop(ann);
    ann = arrive(format("resume %s\nsay hi\ndraw\na1\ndraw", ann_token));
    hear(ann, "err rate ... chat ...");
    hear(ann, "err rate ... offers ...");
    hear(ann, "ok draw"); /* which the move earned */

    struct conn *cy = arrive_from(FAR_AWAY, "name cy");
    for (int i = 0; i < 3; i++)
        fake_conn_drop(arrive(repeated(20, "play vs=cy\ncancel\n")));
    expect_number(count_lines(cy, "challenge ..."), 10);
}

Test(neighbours, what_is_accepted_costs_nothing)
{
    limit_as_usual();
    begin("");
    for (int i = 0; i < 50; i++) {
        say(ann, "restart");
        say(bob, "restart\nresign");
        say(ann, "play vs=bob");
        say(bob, "play vs=ann");
    }
    expect_number(count_lines(ann, "start ..."), 100);
}

Test(neighbours, a_game_that_was_played_earns_a_greeting_and_a_farewell)
{
    limit_as_usual();
    for (int i = 0; i < 30; i++) {
        begin("");
        say(ann, "say hello\nresign\nsay gg");
        expect_number(count_lines(bob, "said ..."), 2);
        abandon();
    }
    begin("");
    for (int i = 0; i < 30; i++) {
        say(ann, "say hello\nresign\nrematch");
        say(bob, "rematch");
    }
    hear(ann, "err rate ... chat ..."); /* as nobody moved in those */
}

Test(neighbours, chat_that_only_the_computer_hears_is_free)
{
    limit_as_usual();
    ann = arrive(format("play bot=1\n%s", repeated(30, "say hi\n")));
    expect_number(count_lines(ann, "ok say"), 30);
    bob = arrive("watch 1");
    say(ann, repeated(30, "say hi\n"));
    expect_number(count_lines(bob, "said ..."), 20);
}

Test(neighbours, coming_back_again_and_again_is_refused_for_a_moment)
{
    limit_as_usual();
    begin("");
    for (int i = 0; i < 40; i++) {
        fake_conn_drop(ann);
        ann = arrive(format("resume %s", ann_token));
    }
    hear(ann, "err rate ...");
    expect_number(count_lines(bob, "back ..."), 30);
    world_advance(SECOND);
    hear(arrive(format("resume %s", ann_token)), "ok resume ...");
}

Test(neighbours, watchers_from_one_address_share_an_allowance_of_lines_delivered)
{
    limit_as_usual();
    begin("");
    struct conn *watchers[100];
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        watchers[i] = arrive_from(FAR_AWAY, "view none\nwatch 1");
    for (size_t i = 0; i < COUNT_OF(watchers); i++)
        say(watchers[i], "say hi");
    expect_number(count_lines(watchers[0], "said ..."), 50);
}

enum { HALL = 250 };

static void fill_hall(struct conn *hall[HALL], const char *lines)
{
    for (int i = 0; i < HALL; i++)
        hall[i] = arrive_from(FAR_AWAY, lines);
}

/* Goes on from begin(), row by row and with no five. */
static void play_move(int index)
{
    int pair = index / 2, row = 10 + pair / 12;
    int col = pair % 12 / 2 * 4 + pair % 2 + (index + row) % 2 * 2;
    say(index % 2 ? bob : ann, format("%c%d", 'a' + col, row));
}

Test(neighbours, watchers_beyond_their_addresss_allowance_get_the_state_later)
{
    limit_as_usual();
    begin("size=26");
    struct conn *hall[HALL];
    fill_hall(hall, "watch 1");
    struct conn *elsewhere = arrive("watch 1");
    for (int i = 0; i < 100; i++)
        play_move(i);
    expect_number(count_lines(elsewhere, "moved ..."), 100);
    say(ann, "say hi");
    for (int i = 0; i < HALL; i++) {
        CHECK(count_lines(hall[i], "moved ...") < 20);
        say(hall[i], "ping");
        expect_number(count_lines(hall[i], "..."), 1);
    }
    world_advance(SECOND);
    play_move(100);
    for (int i = 0; i < HALL; i++) {
        hear(hall[i], "state 1 ...");
        hear(hall[i], "moved 1 103 ...");
    }

    for (int i = 101; i < 200; i++)
        play_move(i);
    say(ann, "resign");
    hear(hall[0], "state 1 ...");
    hear(hall[0], "over 1 x resign ...");
}

Test(neighbours, a_hall_of_watchers_misses_nothing_of_eight_moves_a_second)
{
    limit_as_usual();
    begin("size=26");
    struct conn *hall[HALL];
    fill_hall(hall, "view line\nwatch 1");
    for (int i = 0; i < 200; i++) {
        play_move(i);
        world_advance(SECOND / 8);
    }
    expect_number(count_lines(hall[HALL - 1], "moved ..."), 200);
}

Test(neighbours, states_that_are_slow_to_write_reach_a_hall_a_few_at_a_time)
{
    limit_as_usual();
    struct conn *hall[HALL];
    fill_hall(hall, "watch room=r");
    fake_slow_work_us = 10000;
    arrive("play renju bot=1 side=o room=r");
    int told = 0;
    for (int i = 0; i < HALL; i++)
        told += count_lines(hall[i], "state 1 ...");
    expect_number(told, 16);
    fake_slow_work_us = 0;
    world_advance(2 * SECOND);
    hear(hall[HALL - 1], "state 1 ...");
}

Test(neighbours, short_games_by_the_hundred_do_not_all_reach_a_hall_that_watches_their_room)
{
    limit_as_usual();
    struct conn *hall[HALL];
    fill_hall(hall, "watch room=r");
    ann = arrive(
        format("view none\nplay gomoku bot=1 side=o room=r\n%s", repeated(200, "restart\n")));
    CHECK(count_lines(hall[0], "over ...") < 64);
    world_advance(2 * SECOND);
    hear(hall[0], "state 201 ...");
}

Test(neighbours, a_player_who_reads_nothing_is_sent_nothing_that_the_opponent_can_repeat)
{
    begin("clock=90+0");
    struct conn *others[] = {arrive("play"), arrive("play")};
    say(ann, "watch 2");
    count_lines(ann, "...");
    ann->is_only_a_little_behind = true;
    fake_conn_set_congested(ann, true);
    for (int i = 0; i < 20; i++) {
        say(bob, "say hi\ndraw\ncancel");
        fake_conn_drop(bob);
        bob = arrive(format("resume %s", bob_token));
        say(others[0], "a1\nundo");
        say(others[1], "undo");
    }
    say(bob, "undo");
    say(others[0], "b2");
    expect_number(count_lines(ann, "..."), 0);

    say(ann, "ping");
    hear(ann, "ok ping");
    fake_conn_set_congested(ann, false);
    world_settle();
    hear(ann, "state 1 ... offer=x:undo ...");
    hear(ann, "offer 1 x undo");
    hear(ann, "state 2 ... moves=b2");
}

Test(neighbours, mute_silences_chat_offers_and_challenges)
{
    begin("");
    struct conn *eve = arrive("view none\nname eve\nwatch 1\nmute");
    say(ann, "mute");
    count_lines(ann, "...");
    count_lines(eve, "...");
    say(bob, "say hi\ndraw\ncancel\nrestart");
    struct conn *cy = arrive("watch 1\nsay hi\nplay vs=eve");
    hear(cy, "err busy eve is taking no challenges.");
    expect_number(count_lines(ann, "...") + count_lines(eve, "..."), 0);
    say(ann, "unmute");
    hear(ann, "offer 1 x restart");
}

Test(neighbours, whoever_makes_the_fouls_slow_waits_for_them_and_the_opponent_does_not)
{
    limit_as_usual();
    ann = arrive("view none\nplay renju");
    bob = arrive("view none\nplay renju");
    say(ann, "a1");
    say(bob, "a2");
    say(ann, "b1");

    /* Only the listing is slow, which comes after the commit. */
    fake_conn_write(bob, "b2\n", 3);
    later_run();
    fake_slow_work_us = 200000;
    world_settle();
    fake_slow_work_us = 0;
    say(bob, "ping");
    hear(bob, "ok ping");
    say(ann, "queue c1");
    hear_after(800, bob, "moved 1 5 o c1 ...");
}

/* Someone at the usual address runs up 24 s of slow work, and leaves. */
static void leave_a_debt(void)
{
    struct conn *conn = arrive("");
    fake_slow_work_us = 3100000;
    say(conn, "seeks");
    fake_slow_work_us = 0;
    fake_conn_drop(conn);
}

#define OPENING "# back again\nstrict\nview none\ncan others\n"

Test(neighbours, a_neighbours_debt_delays_neither_a_return_nor_the_play_after_it)
{
    limit_as_usual();
    begin("clock=1+0");
    leave_a_debt();
    fake_conn_drop(ann);
    ann = arrive(format(OPENING "resume %s\nmute\nwait\na1", ann_token));
    hear(bob, "moved 1 3 o a1 next=x time=60000,60000");

    abandon(); /* which frees their users, and their names */
    arrive("name ann");
    bob = arrive(format(OPENING "name bob\nresume %s\nsay hi\nqueue a2", bob_token));
    hear(bob, "moved 1 4 x a2 ...");
    hear(arrive(format("resume %s\nboard\na3", ann_token)), "moved 1 5 o a3 ...");

    hear_after(24 * SECOND, arrive(OPENING "play"), "ok play");
}

Test(neighbours, a_neighbours_debt_does_not_delay_signing_in_to_a_game)
{
    meet_rated("");
    const char *name = side_of("o") == ann ? "ann" : "bob";
    server = world_restart(0);
    limit_as_usual();
    leave_a_debt();
    hear(arrive(format(OPENING "login %s correct-horse\nping\nh8", name)), "ok move");
}

Test(neighbours, a_neighbours_returns_do_not_use_up_mine)
{
    limit_as_usual();
    begin("");
    const char *token = ann_token;
    abandon();
    begin("");
    for (int i = 0; i < 40; i++) {
        fake_conn_drop(bob);
        bob = arrive(format("resume %s", bob_token));
    }
    hear(bob, "err rate ...");
    hear(arrive(format("resume %s", token)), "ok resume ...");
}

Test(neighbours, only_a_few_first_lines_escape_the_debt)
{
    limit_as_usual();
    leave_a_debt();
    expect_number(count_lines(arrive(repeated(100, "ping\n")), "ok ping"), 40);
    expect_number(count_lines(arrive(repeated(100, "resume x\n")), "err ..."), 4);
}

Test(neighbours, a_seat_keeps_its_own_debt_through_redialling_and_parking)
{
    for (int parked = 0; parked < 2; parked++) {
        limit_as_usual();
        ann = arrive("play renju size=26");
        bob = arrive("play renju size=26");
        const char *resume = format("resume %s", find_field(hear(ann, "start ..."), "token"));
        fake_slow_work_us = 200000;
        ann = arrive(resume);
        fake_slow_work_us = 0;
        hear(ann, "ok resume ...");
        hear(arrive(resume), "err rate ... work ...");
        abandon();
        expect_number(world_query("SELECT count(*) FROM parked"), parked);
        hear(arrive(resume), "err rate ... work ...");
        world_advance(MINUTE);
    }
}

Test(neighbours, a_crowd_cannot_multiply_the_work_of_listing_fouls)
{
    limit_as_usual();
    ann = arrive("play renju size=26");
    bob = arrive("play renju size=26");
    struct conn *crowd[50];
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = arrive("");
    fake_slow_work_us = 10000;
    int shown = 0;
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        say(crowd[i], "board 1");
        shown += count_lines(crowd[i], "ok board");
    }
    fake_slow_work_us = 0;
    expect_number(shown, 11);
    say(ann, "board");
    hear(ann, "ok board");
    hear(arrive_from("192.0.2.2", "board 1"), "ok board");
}

Test(neighbours, one_address_cannot_take_all_of_the_computer)
{
    limit_as_usual();
    struct conn *conns[50];
    for (size_t i = 0; i < COUNT_OF(conns); i++) {
        conns[i] = arrive("view none");
        fake_conn_write(conns[i], "play bot=1\n", 11);
    }
    world_settle();
    expect_number(HASH_COUNT(server->tables.running), 40);
    hear(arrive_from(FAR_AWAY, "play bot=1"), "ok play");
    say(conns[0], "restart\nresign");
    hear(conns[0], "ok restart");
    hear(arrive("play bot=1"), "ok play");
    say(conns[0], "rematch");
    hear(conns[0], "err busy Your address has 40 ...");
}

Test(neighbours, games_that_one_address_abandons_leave_the_list)
{
    world_close();
    server = world_open(&(struct server_settings){.games = {MINUTE, 1000}}, 1);
    limit_as_usual();
    for (int i = 0; i < 30; i++) {
        begin("");
        abandon();
    }
    expect_number(count_lines(arrive("games"), "item ..."), 16);
    hear(arrive(format("resume %s", ann_token)), "state 30 ... moves=h8,h9");
}

Test(neighbours, games_that_never_began_are_kept_briefly_and_only_so_many)
{
    begin("");
    say(bob, "resign");
    limit_as_usual();
    server->users.limits.bytes_a_day = 10000;
    struct conn *conn =
        arrive(format("view none\nplay bot=1\n%sresign", repeated(1200, "restart\n")));
    world_advance(10 * SECOND);
    hear(conn, "ok resign");
    expect_number(world_query("SELECT count(*) FROM games"), 1001);
    world_advance(HOUR + MINUTE);
    expect_number(world_query("SELECT count(*) FROM games"), 1);
    expect_number(world_query("SELECT count(*) FROM history"), 2);
    server = world_restart(0);
    hear(arrive("play bot=1"), "start 1203 ...");
}

Test(neighbours, what_an_address_stores_in_a_day_is_bounded)
{
    limit_as_usual();
    server->users.limits.bytes_a_day = 3000;
    const char *game = "view none\nplay gomoku bot=1 side=o\nqueue h8\nresign";
    int played = 0;
    while (seek_line(arrive(game), "ok play"))
        CHECK(++played < 20);
    CHECK(played >= 8);
    hear(arrive(game), "err rate Your address has stored its share ...");
    hear(arrive_from(FAR_AWAY, game), "ok resign");
    world_advance(3 * HOUR);
    hear(arrive(game), "ok resign");
}

Test(neighbours, a_guests_name_does_not_open_a_running_game_in_a_room)
{
    begin("room=secret");
    server = world_restart(0);
    struct conn *eve = arrive("name ann\nwatch 1\nboard 1\nrecord 1 sgf");
    expect_number(count_lines(eve, "err not-found ..."), 3);
    hear(arrive(format("resume %s\nboard 1", bob_token)), "ok board");
    hear(arrive("watch 1 room=secret"), "ok watch");
}
