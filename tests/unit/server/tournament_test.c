#include <string.h>

#include "common/base/utc.h"
#include "server/operator/admin_commands.h"
#include "server/store/db.h"
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(tournament);

static struct conn *org, *players[8];
static const char *tokens[8];

/* Tournament 1, with that many guests in it, called p0, p1 and so on. */
static void organise(const char *terms, int count)
{
    org = arrive(format("view none\nregister org password1\ntournament Cup %s", terms));
    hear(org, "ok tournament tournament=1");
    for (int i = 0; i < count; i++) {
        players[i] = arrive(format("view none\nname p%d\njoin 1 room=den", i));
        tokens[i] = find_field(hear(players[i], "ok join ..."), "token");
    }
}

/* The lines that answer a command, joined by "|". */
static const char *answer(struct conn *conn, const char *command)
{
    seek_line(conn, "");
    say(conn, command);
    const char *all = "";
    for (const char *line; (line = fake_conn_read(conn));)
        all = format("%s%s%s", all, *all ? "|" : "", line);
    return all;
}

/* Each makes a move, so that the game counts as played. */
static void play(int opener, int second, int loser)
{
    say(players[opener], "a1");
    say(players[second], "b1");
    say(players[loser], "resign");
}

static void take_answer(void *context, bool succeeded, const char *text)
{
    *(const char **)context = format("%s %s", succeeded ? "ok" : "err", text);
}

static const char *admin(const char *line)
{
    const char *text = NULL;
    admin_run(server, format("%s", line), take_answer, &text);
    world_settle();
    return text;
}

Test(tournament, a_round_robin_runs_by_itself_and_a_correction_changes_its_standings)
{
    organise("system=roundrobin permove=30", 3);
    struct conn *fan = arrive("follow 1");
    say(org, "begin 1");
    hear(org, "ok begin rounds=3");
    hear(players[0], "unpaired 1 1");
    hear(players[1], "paired 1 1 o=p1 x=p2 noshow=60");
    hear(fan, "start 1 ... tournament=1 round=1 noshow=60 o=p1 x=p2 next=o ...");
    play(1, 2, 2);
    hear(fan, "over 1 o resign ...");
    hear_after(10 * SECOND, fan, "round 1 2");
    play(0, 1, 1);
    world_advance(10 * SECOND);
    play(2, 0, 2);
    hear(fan, "finished 1");
    hear(players[1], "finished 1");
    expect_text(answer(org, "standings 1"), "item standing rank=1 name=p0 points=2 buchholz=1 sb=1 "
                                            "played=2 ...rank=2 name=p1 points=1 ...");
    say(fan, "unfollow 1");
    CHECK(!server->tournaments->by_id);
    expect_text(answer(org, "award 1 2 P1 win"), "ok award");
    expect_text(answer(org, "standings 1 limit=1"),
                "item standing rank=1 name=p1 points=2 ...|ok standings more=1");
    expect_text(answer(org, "pairings 1 round=2"),
                "item pairing round=2 o=p0 x=p1 game=2 result=x|"
                "item pairing round=2 bye=p2 points=0|ok pairings");
    expect_text(answer(players[1], "award 1 1 p1 win"), "err denied Only org...");
    expect_text(answer(fan, "export 1 sgf"),
                "record 1 (;...PB[p1]PW[p2]DT[...]EV[Cup]RO[1]TM[0]OT[30 simple]RE[B+R]|..."
                "RO[2]...RO[3]...|ok export");
    expect_text(answer(fan, "export 1 csv"), "...|record 1 1,2,p1,2,1,1,2,3o1,1x1,Z|...");
}

Test(tournament, a_no_show_forfeits_and_is_dropped_the_second_time)
{
    organise("system=swiss rounds=3 permove=30 noshow=20 pause=0", 4);
    fake_conn_drop(players[2]);
    say(org, "begin 1");
    hear(org, "ok begin rounds=3 warning=rounds");
    play(3, 1, 3);
    hear_after(20 * SECOND, org, "round 1 2");
    expect_text(answer(org, "pairings 1 round=1"), "...o=p0 x=p2 result=o forfeit=yes|...");
    play(0, 1, 0);
    world_advance(20 * SECOND);
    expect_text(answer(org, "standings 1"), "...name=p2 points=0 ... out=yes|ok standings");
    expect_text(answer(org, "pairings 1"), "...|item pairing round=3 bye=p1 points=1|...");
    expect_text(answer(arrive(""), format("resume %s", tokens[2])), "err not-found ...");
}

Test(tournament, there_is_no_way_out_of_a_game_but_to_lose_it)
{
    organise("system=roundrobin cycles=3 clock=5+0 noshow=20 pause=1", 2);
    say(org, "begin 1");
    say(players[0], "a1");
    expect_text(answer(players[0], "undo\nrestart\nclaim"),
                "err denied ...|err denied ...|err denied ...");
    hear_after(20 * SECOND, players[1], "over 1 o time ...");
    expect_text(answer(players[0], "rematch"), "err denied ...");
    expect_text(answer(org, "pairings 1"), "...game=1 result=o forfeit=yes|...");
    world_advance(SECOND);
    expect_text(answer(players[1], "resign"), "over 2 x resign ...");
    expect_text(answer(org, "pairings 1"), "...game=2 result=x|...");
    world_advance(SECOND);
    fake_conn_drop(players[0]);
    fake_conn_drop(players[1]);
    hear_after(MINUTE, org, "finished 1");
    expect_text(answer(org, "pairings 1"), "...game=3 result=void forfeit=yes|...");
}

Test(tournament, someone_in_another_game_is_told_and_has_time_to_come)
{
    organise("system=swiss permove=30", 2);
    say(players[1], "play bot=1");
    say(org, "begin 1");
    hear(players[1], "paired 1 1 o=p0 x=p1 noshow=60 busy=yes");
    world_advance(59 * SECOND);
    CHECK(!seek_line(players[0], "start ..."));
    say(players[1], "resign");
    hear(players[0], "start 2 ...");
}

Test(tournament, both_players_are_told_of_a_forfeit)
{
    organise("system=swiss permove=30 noshow=5", 0);
    ann = arrive("name ann\njoin 1");
    bob = arrive("name bob\njoin 1\nplay bot=1");
    say(org, "begin 1");
    hear_after(5 * SECOND, ann, "# You win round 1 of Cup by forfeit.");
    hear(bob, "# You lose round 1 of Cup by forfeit.");
}

Test(tournament, wait_holds_between_games_until_there_are_none_left)
{
    organise("system=roundrobin cycles=2 permove=30", 2);
    say(players[0], "queue a1 a2 a3\nqueue c1 c2\nwait");
    say(players[1], "queue b1 b2\nqueue b1 b2 b3\nwait");
    say(org, "begin 1");
    hear(players[1], "ok queue result=o");
    hear_after(10 * SECOND, players[1], "ok queue result=o");
    hear(players[1], "err no-game ...");
    hear(players[0], "err no-game ...");
}

Test(tournament, leaving_and_joining_again_earns_no_second_bye)
{
    organise("system=swiss rounds=3 permove=30", 3);
    say(org, "begin 1");
    hear(players[2], "unpaired 1 1");
    expect_text(answer(players[2], "name other"), "err busy ...");
    expect_text(answer(players[2], "withdraw 1\njoin 1"), "ok withdraw|ok join ...");
    say(org, "award 1 1 p2 loss\naward 1 1 p2 win\naward 1 1 p0 draw");
    hear(players[0], "over 1 draw adjudicated ...");
    say(arrive("name late\njoin 1"), "withdraw 1");
    world_advance(10 * SECOND);
    expect_text(answer(org, "pairings 1"), "...o=p2 ...|...bye=p... points=1|...");
    expect_text(answer(org, "standings 1"), "...rank=4 name=late points=0 ...");
    say(org, "remove 1 p2");
    hear(players[2], "dropped 1 removed");
    hear(players[2], "over 2 x adjudicated ...");
    expect_text(answer(players[2], "join 1"), "err denied ...");
}

Test(tournament, a_latecomer_takes_the_free_place_of_a_round_robin)
{
    organise("system=roundrobin permove=30", 3);
    say(org, "begin 1");
    struct conn *late = arrive("name late\njoin 1");
    expect_text(answer(arrive(""), "join 1"), "err denied ...");
    expect_text(answer(org, "pairings 1"), "...o=p0 x=late result=o forfeit=yes|...");
    play(1, 2, 2);
    hear_after(10 * SECOND, late, "start ... o=late x=p2 ...");
}

Test(tournament, a_swiss_that_cannot_be_paired_ends_and_says_why)
{
    organise("system=swiss rounds=3 permove=30 pause=0", 2);
    say(org, "begin 1");
    hear(org, "# Warning: 3 rounds are too many for 2 players...");
    play(0, 1, 1);
    hear(players[0], "finished 1 reason=unpairable");
    expect_text(answer(org, "tournaments"), "...status=finished round=1 ... reason=unpairable|...");
}

Test(tournament, nobody_forfeits_for_the_servers_downtime)
{
    organise("system=roundrobin clock=5+0 noshow=5", 4);
    fake_conn_drop(players[2]);
    say(org, "begin 1");
    const char *seat_token = find_field(hear(players[3], "start 1 ..."), "token");
    say(players[0], "a1");
    server = world_restart(48 * HOUR);
    world_advance(HOUR);
    expect_text(answer(arrive(""), "name p2"), "err name-taken ...");
    for (int i = 0; i < 4; i++) {
        players[i] = arrive(format("resume %s", i == 3 ? seat_token : tokens[i]));
        hear(players[i], format("ok resume name=p%d...", i));
        world_advance(i < 2 ? 25 * SECOND : 0);
    }
    expect_text(answer(players[0], "pairings 1"),
                "item pairing round=1 o=p0 x=p3 game=1|item pairing round=1 o=p1 x=p2 game=2|...");
    expect_text(answer(players[3], "b1"), "moved 1 2 x b1 ...");
}

Test(tournament, a_full_disk_delays_a_round_and_costs_nobody_a_game)
{
    organise("system=swiss permove=30 noshow=5", 2);
    fake_conn_drop(players[1]);
    say(org, "begin 1");
    world_set_disk_full(true);
    players[1] = arrive(format("resume %s", tokens[1]));
    expect_text(answer(org, "abandon 1"), "err storage ...");
    world_advance(MINUTE);
    world_set_disk_full(false);
    world_advance(SECOND);
    hear(players[1], "start ...");
    say(org, "abandon 1");
    hear(players[1], "finished 1 reason=abandoned");
    hear(players[1], "over ... void adjudicated ...");
    CHECK(!server->tournaments->by_id);
}

Test(tournament, a_damaged_one_is_set_aside_until_it_is_mended)
{
    organise("system=swiss permove=30", 2);
    say(org, "begin 1");
    db_script(world_database(), "UPDATE pairings SET player2 = 7");
    server = world_restart(SECOND);
    expect_text(answer(arrive(""), "standings 1\nplay bot=1"), "err storage ...|start 2 ...");
    db_script(world_database(), "UPDATE pairings SET player2 = 1");
    server = world_restart(SECOND);
    hear(arrive(format("resume %s", tokens[1])), "state 1 ...");
}

Test(tournament, it_begins_at_its_time_or_lapses)
{
    organise(format("system=swiss permove=30 starts=%s", utc_text(wall_seconds() + 7200).text), 2);
    say(org, "tournament Never system=swiss permove=30");
    hear_after(2 * HOUR, players[0], "round 1 1");
    hear_after(166 * HOUR, org, "finished 2 reason=lapsed");
}

Test(tournament, one_in_a_room_is_private)
{
    organise("system=swiss permove=30 room=den", 2);
    struct conn *stranger = arrive("");
    say(org, "begin 1");
    expect_text(answer(stranger, "tournaments\ngames\nstandings 1\njoin 1\nexport 1 csv\nfollow 1"),
                "ok tournaments|ok games|err not-found ...|err not-found ...|err not-found ...|"
                "err not-found ...");
    expect_text(answer(stranger, "tournaments room=den"), "item tournament tournament=1 ...");
    expect_text(answer(players[0], "tournaments 1"), "... players=2 ... joined=yes|ok tournaments");
}

Test(tournament, bad_terms_and_too_many_events_are_refused)
{
    static const char *const refusals[][2] = {
        {"Cup permove=5", "err usage Name the system..."},
        {"Cup system=swiss", "err terms A tournament needs a clock..."},
        {"Friday night system=swiss permove=5", "err ... A title is one word..."},
        {"Cup system=swiss permove=5 cycles=2", "err terms A Swiss takes rounds=..."},
        {"Cup system=swiss permove=5 rounds=31", "err terms rounds= takes ..."},
        {"Cup system=swiss permove=5 noshow=0", "err terms noshow= takes ..."},
        {"Cup system=swiss permove=5 side=o", "err terms ..."},
        {"Cup system=swiss permove=5 starts=2030-02-30", "err terms starts= takes ..."},
        {"Cup system=swiss permove=5 starts=1999-01-01", "err terms starts= must ..."},
    };
    organise("system=roundrobin cycles=400 clock=1+0 rated=yes", 0);
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        expect_text(answer(org, format("tournament %s", refusals[i][0])), refusals[i][1]);
    expect_text(answer(arrive(""), "join 1\ntournament Cup system=swiss permove=5"),
                "err denied ...|err denied ...");
    expect_text(answer(org, "join 1\nbegin 1"), "ok join ...|err denied Cup needs two players...");
    hear(arrive("register ann password1\njoin 1"), "ok join ...");
    hear(arrive("register bob password1\njoin 1"), "err busy Cup is full.");
    for (int i = 2; i <= TOURNAMENTS_FOR_AN_ORGANISER + 1; i++)
        expect_text(answer(org, "tournament Cup system=swiss permove=5"),
                    i <= TOURNAMENTS_FOR_AN_ORGANISER ? "ok ..." : "err busy ...");
}

Test(tournament, a_swiss_takes_a_thousand_players_and_no_more)
{
    organise("system=swiss permove=30", 0);
    for (int i = 0; i < TOURNAMENT_MAX_PLAYERS; i++)
        hear(arrive("view none\njoin 1"), "ok join ...");
    hear(arrive("join 1"), "err busy Cup is full.");
    expect_text(answer(org, "begin 1"), "ok begin rounds=10|round 1 1");
    expect_number(HASH_COUNT(server->tables.running), 500);
    expect_text(answer(org, "pairings 1 after=499"),
                "item pairing round=1 o=guest1001 x=guest501 game=500|ok pairings");
}

Test(tournament, signing_out_revokes_the_token_from_join)
{
    organise("system=swiss permove=30", 0);
    const char *token = find_field(answer(org, "join 1"), "token");
    org = arrive(format("resume %s", token));
    hear(org, "ok resume name=org tournament=1");
    say(org, "logout");
    expect_text(answer(org, format("resume %s", token)), "err not-found ...");
}

Test(tournament, an_export_waits_for_a_slow_reader)
{
    organise("system=swiss permove=30", 2);
    fake_conn_set_congested(org, true);
    org->is_only_a_little_behind = true;
    expect_text(answer(org, "export 1 trf"), "");
    fake_conn_set_congested(org, false);
    world_settle();
    hear(org, "record 1 012 Cup");
    hear(org, "ok export");
}

Test(tournament, the_operator_corrects_a_game_and_its_tournament_follows)
{
    organise("system=swiss permove=30", 2);
    say(org, "begin 1");
    say(players[0], "queue a1 a2 a3");
    say(players[1], "queue b1 b2");
    expect_text(admin("result 1 x"), "ok corrected game 1: x\n");
    expect_text(answer(players[0], "score p1"), "...|ok score score=0-1-0");
    expect_text(answer(org, "standings 1"), "item standing rank=1 name=p1 points=1 ...");
    expect_text(answer(org, "record 1 sgf"), "...RE[W+]...");
    expect_text(admin("result 9 x"), "err there is no game 9\n");
    expect_text(admin("result 1 win"), "err result takes ...");
}

/* Ann, who has an account as bob has, wins or loses a rated game. */
static void play_rated(struct conn *loser)
{
    say(ann, "play clock=5+0 rated=yes");
    say(bob, "play clock=5+0 rated=yes");
    bool ann_opens = strcmp(find_field(hear(ann, "start ..."), "you"), "o") == 0;
    say(ann_opens ? ann : bob, "a1");
    say(ann_opens ? bob : ann, "b1");
    if (loser)
        say(loser, "resign");
}

Test(tournament, a_cheat_leaves_the_leaderboard_and_the_victims_get_their_points_back)
{
    ann = arrive_from("192.0.2.7", "view none\nregister ann password1");
    bob = arrive("view none\nregister bob password1");
    play_rated(ann);
    const char *after_a_win = find_field(answer(bob, "top"), "rating");
    play_rated(bob);
    play_rated(NULL);
    expect_text(admin("connections"), "ok ann address=192.0.2.7 account=yes game=3\nbob ...");
    expect_text(admin("result 3 draw"), "ok ended game 3: draw\n");
    hear(bob, "over 3 draw adjudicated ...");
    expect_text(admin("result 3 void"), "ok corrected ...");
    admin("ban ann");
    expect_text(admin("accounts"),
                "ok ann created=...Z banned=yes\nbob created=... address=192.0.2.1\n");
    expect_text(admin("refund ann"), "ok refunded 1\n");
    expect_text(admin("refund ann"), "ok refunded 0\n");
    expect_text(answer(bob, "top"),
                format("item rating rank=1 name=bob rule=tictactoe rating=%s deviation=... games=1 "
                       "provisional=yes|ok top...",
                       after_a_win));
    expect_text(answer(bob, "score ann"), "...|ok score score=1-0-0");
}

Test(tournament, players_are_seeded_by_rating_and_a_no_show_moves_none)
{
    ann = arrive("view none\nregister ann password1");
    bob = arrive("view none\nregister bob password1");
    play_rated(ann);
    const char *ratings = answer(bob, "top");
    organise("system=swiss clock=5+0 rated=yes", 0);
    say(ann, "join 1");
    say(bob, "join 1");
    say(org, "begin 1");
    hear(ann, "paired 1 1 o=bob x=ann ...");
    hear_after(MINUTE, ann, "over 2 x time ...");
    expect_same_text(answer(bob, "top"), ratings);
}

Test(tournament, a_corrected_game_is_rated_as_if_it_had_ended_so)
{
    ann = arrive("view none\nregister ann password1");
    bob = arrive("view none\nregister bob password1");
    play_rated(bob);
    const char *ratings = answer(bob, "top");
    const char *result = find_field(answer(bob, "history"), "result");
    admin("result 1 draw");
    expect_text(answer(bob, "top"), "... rating=1500 ...|... rating=1500 ...");
    admin("result 1 void");
    expect_text(answer(bob, "top"), "ok top...");
    admin(format("result 1 %s", result));
    expect_same_text(answer(bob, "top"), ratings);
}

Test(tournament, a_watcher_follows_a_room_or_a_player_from_game_to_game)
{
    struct conn *room = arrive("view none\nwatch room=den\nwait end\nwait end");
    struct conn *fan = arrive("view none\nwatch ANN");
    begin("room=den");
    struct conn *insider = arrive("view none\nwatch ann room=den\nwait end game=1");
    say(bob, "resign\nrematch");
    say(ann, "rematch");
    hear(insider, "ok wait result=o game=1");
    hear(insider, "state 2 ...");
    expect_text(answer(insider, "wait end game=1\nunwatch ann room=den\nwait all"),
                "ok wait result=o game=1|ok unwatch|ok wait");
    say(ann, "resign");
    hear(room, "moved 1 2 x h9 ...");
    hear(room, "ok wait result=o game=1");
    hear(room, "ok wait result=void game=2");
    CHECK(!seek_line(fan, "state ..."));
    say(ann, "play bot=1\nresign");
    hear(fan, "over 3 ...");

    expect_text(answer(fan, "archive"), "item game game=3 ...|ok archive");
    expect_text(answer(fan, "archive room=den limit=1"), "item game game=2 ...|ok archive more=2");
    expect_text(answer(fan, "archive room=den after=2"), "item game game=1 ...|ok archive");
    expect_text(answer(fan, format("archive since=%s", utc_text(wall_seconds() + 1).text)),
                "ok archive");
    expect_text(answer(fan, "archive since=yesterday"), "err usage ...");
}

Test(tournament, a_guest_who_withdraws_to_register_comes_back_to_the_same_place)
{
    organise("system=swiss rounds=2 permove=30", 3);
    say(org, "begin 1");
    hear(players[2], "unpaired 1 1");
    expect_text(answer(players[2], "register p2 password1"), "err busy ...withdraw first.");
    expect_text(answer(players[2], "withdraw 1\nregister p2 password1\njoin 1"),
                "ok withdraw|ok register ...|ok join ...");
    server = world_restart(SECOND);
    struct conn *back = arrive("login p2 password1");
    expect_text(answer(back, "tournaments 1"), "... players=3 ... joined=yes|...");
    expect_text(answer(back, "standings 1"), "item standing rank=1 name=p2 points=1 ...");
}

Test(tournament, an_organiser_cannot_void_a_rated_game_of_their_own)
{
    organise("system=roundrobin cycles=2 clock=5+0 rated=yes", 0);
    ann = arrive("view none\nregister ann password1\njoin 1");
    say(org, "join 1\nbegin 1");
    say(ann, "a1");
    say(org, "b1");
    static const char *const ways_out[] = {"award 1 1 org win", "award 1 1 ann void",
                                           "remove 1 ann", "remove 1 org", "abandon 1"};
    for (size_t i = 0; i < COUNT_OF(ways_out); i++)
        expect_text(answer(org, ways_out[i]), "err denied That would void your own ...");
    say(org, "resign");
    expect_text(answer(org, "award 1 1 org draw\nabandon 1"), "ok award|...ok abandon");
}

Test(tournament, only_a_live_game_that_is_to_be_played_calls_someone_from_another)
{
    organise("system=roundrobin permove=30", 4);
    say(org, "begin 1");
    say(players[1], "withdraw 1\nresign");
    say(players[0], "resign\nplay bot=1");
    world_advance(10 * SECOND);
    hear(players[0], "paired 1 2 o=p0 x=p1 noshow=60 forfeit=yes");

    say(org, "tournament Post system=swiss days=1\njoin 2");
    ann = arrive("register ann password1\njoin 2\nplay bot=1");
    say(org, "begin 2");
    hear(ann, "paired 2 1 o=org x=ann noshow=60");
}

Test(tournament, a_crowd_of_followers_has_one_allowance_and_still_hears_the_end)
{
    enum { FANS = 200, ROUNDS = 40 };
    organise(format("system=roundrobin cycles=%d permove=30 pause=0", ROUNDS), 2);
    struct conn *fan = NULL, *other = arrive_from("192.0.2.8", "view none\nfollow 1");
    for (int i = 0; i < FANS; i++)
        fan = arrive_from("192.0.2.7", "view none\nfollow 1");
    struct conn *last_fan = arrive_from("192.0.2.7", "view none\nfollow 1");
    limit_as_usual();
    say(org, "begin 1");
    for (int i = 0; i < ROUNDS; i++)
        say(players[0], "resign");
    expect_number(count_lines(other, "over ..."), ROUNDS);
    CHECK(count_lines(fan, "over ...") < ROUNDS);
    hear(last_fan, "finished 1");
    world_advance(2 * SECOND);
    hear(fan, "changed 1");
}

Test(tournament, its_games_stop_when_the_players_address_has_stored_its_share)
{
    organise("system=roundrobin cycles=50 pause=0 permove=30", 2);
    limit_as_usual();
    server->users.limits.bytes_a_day = 3000;
    say(org, "begin 1");
    for (int round = 0; round < 50; round++) {
        play(round % 2, 1 - round % 2, 0);
        world_advance(2 * SECOND);
    }
    int64_t games = world_query("SELECT count(*) FROM games");
    CHECK(games >= 5 && games < 20, "%jd games", (intmax_t)games);
}
