/* Tournaments in the terminal, on a real server. */
#include <signal.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_tournament);

static struct server *server;

static struct pty *start(const char *command, const char *words)
{
    return pty_start(80, 24, "exec inarow %s %s --pin %s %s", command, server->address, server->pin,
                     words);
}

static struct peer *organise(const char *terms)
{
    server = server_start("--grace 600");
    struct peer *olga = peer_connect(server);
    peer_ok(olga, "register olga swordfish");
    peer_ok(olga, "tournament Cup %s", terms);
    return olga;
}

static struct peer *enter(const char *name)
{
    struct peer *peer = peer_named(server, name);
    peer_ok(peer, "join 1");
    return peer;
}

static void resign_next_game(struct peer *peer)
{
    peer_skip_to(peer, "start ...");
    peer_ok(peer, "resign");
}

Test(client_tournament, plays_round_after_round_with_no_key_to_press)
{
    struct peer *olga = organise("system=roundrobin cycles=2 clock=5+0 pause=0.2");
    struct peer *bob = enter("bob");
    struct pty *ann = start("lobby", "");
    pty_await(ann, "ann, guest");
    pty_step(ann, "7", "#1 Cup...open, 1 player, round robin, tictactoe, 5+0");
    pty_step(ann, "\r", "1. bob...until olga begins it...j join");
    pty_step(ann, "j", "2. ann...You are in...w withdraw");

    peer_ok(olga, "begin 1");
    pty_await(ann, "Game 1...round 1");
    CHECK(!strstr(pty_await(ann, "x resign"), "undo"));
    resign_next_game(bob);
    pty_await(ann, "Game 2...round 2");
    resign_next_game(bob);
    pty_await(ann, "finished...1. ann...2...2x1  2o1...2. bob...ann wins. Your place is 1 of 2");
    pty_step(ann, "2", "R2  ann - bob  1-0...R1  bob - ann  0-1");
    pty_step(ann, "\r", "Game 2...bob resigned");
    pty_step(ann, "q", "R2  ann - bob");
    pty_step(ann, "q", "Tournaments...#1 Cup...finished");
    pty_type(ann, "q");
    pty_expect_exit(ann, 0);
}

Test(client_tournament, leaves_one_opponents_chat_behind_and_names_a_bye)
{
    struct peer *olga = organise("system=roundrobin clock=5+0 pause=0.2");
    struct peer *bob = enter("bob");
    struct pty *ann = start("tournament", "1 --join");
    pty_await(ann, "You are in");
    struct peer *eve = enter("eve");
    peer_ok(olga, "begin 1");
    peer_skip_to(eve, "start ...");
    peer_ok(eve, "say good luck");
    pty_await(ann, "round 1...eve says: good luck");
    peer_ok(eve, "resign");
    CHECK(!strstr(pty_await(ann, "Game 2...round 2"), "good luck"));
    resign_next_game(bob);
    resign_next_game(bob);
    pty_await(ann, "finished");
    pty_step(ann, "2", "R1  bob...bye");
}

Test(client_tournament, comes_back_to_a_private_one_after_being_killed)
{
    organise("system=swiss clock=5+0 room=den");
    struct pty *zoe = start("tournament", "1 room=den --join --name zoe");
    pty_await(zoe, "1. zoe...You are in");
    pty_signal(zoe, SIGKILL);
    pty_expect_exit(zoe, 128 + SIGKILL);

    zoe = start("lobby", "");
    pty_await(zoe, "#1 Cup...zoe, guest...You are in");
    server_kill(server);
    server_launch(server);
    struct peer *olga = peer_connect(server);
    peer_ok(olga, "login olga swordfish");
    peer_ok(olga, "join 1");
    pty_await(zoe, "2. olga");
    peer_ok(olga, "begin 1");
    pty_await(zoe, "Game 1...round 1");
}

Test(client_tournament, asks_before_leaving_one_and_can_withdraw)
{
    struct peer *olga = organise("system=swiss clock=5+0");
    struct pty *ann = start("tournament", "1 --join");
    pty_await(ann, "You are in");
    pty_step(ann, "q", "You are in tournament 1");
    pty_step(ann, "q", "Leave?");
    pty_type(ann, "w");
    pty_expect_exit(ann, 0);
    peer_send(olga, "tournaments");
    peer_skip_to(olga, "item tournament ... players=0 ...");
    expect_text(run(NULL, "find $XDG_STATE_HOME/inarow/entries -name '*[0-9]'")->out, "");
}

Test(client_tournament, is_made_and_run_by_its_organiser)
{
    server = server_start("");
    expect_status(
        run("register ann swordfish\n", "inarow lobby %s --pin %s", server->address, server->pin),
        0);
    struct pty *ann = start("tournament", "");
    pty_await(ann, "There is none yet");
    pty_step(ann, "nClub night", "New tournament...5 min + 3 s");
    pty_step(ann, DOWN DOWN "2\r",
             "#1 Club-night: open...Swiss, tictactoe, 5+3...Nobody has joined");
    struct peer *bob = enter("bob");
    enter("cat");
    struct peer *dan = enter("dan");
    enter("eve");
    pty_await(ann, "4. eve");
    pty_step(ann, "b", "Begin?");
    pty_step(ann, "y", "round 1 of 2");

    pty_step(ann, "3", "bob - dan...eve - cat");
    CHECK(!strstr(pty_await(ann, "Boards"), "◂"));
    peer_ok(bob, "b2");
    pty_await(ann, "◂");
    pty_step(ann, "2", "bob - dan  playing");
    pty_step(ann, "r", "bob's result in round 1, against dan");
    pty_step(ann, "l", "bob - dan  0-1");
    peer_skip_to(dan, "over 1 x adjudicated ...");

    pty_step(ann, "1", "1. dan");
    pty_step(ann, "x", "dan forfeits");
    pty_type(ann, "y");
    peer_skip_to(dan, "dropped 1 removed");
    pty_step(ann, "!", "Call it off?");
    pty_step(ann, "y", "The organiser called it off");
}

Test(client_tournament, opens_from_a_link_and_starts_at_a_local_time)
{
    organise("system=swiss clock=5+0");
    run("register ann swordfish\n", "inarow lobby %s --pin %s", server->address, server->pin);
    struct pty *ann = pty_start(80, 24, "TZ=XYZ-5:30 exec inarow");
    pty_await(ann, "Play online");
    pty_step(ann, format("1\025https://%s/#tournament=1\r", server->address), "#1 Cup: open");
    pty_step(ann, "qn" UP "25:00", "Type the start as");
    pty_step(ann, "\0259:05\r", "#2 Tournament: starts ... 09:05");
    struct peer *bob = peer_connect(server);
    peer_send(bob, "tournaments 2");
    peer_skip_to(bob, "item ... starts=...T03:35:00Z");
}

Test(client_tournament, warns_a_player_who_is_in_another_game)
{
    struct peer *olga = organise("system=swiss clock=5+0");
    enter("bob");
    struct pty *ann = start("tournament", "1 --join");
    pty_await(ann, "You are in");
    peer_ok(peer_named(server, "eve"), "play vs=ann");
    pty_step(ann, "q", "a accept");
    pty_step(ann, "a", "Game 1");
    peer_ok(olga, "begin 1");
    pty_await(ann, "against bob...60 s");
    pty_step(ann, "xy", "Game 2...round 1");
}

Test(client_tournament, is_played_and_read_in_plain_lines)
{
    struct peer *olga = organise("system=swiss clock=5+0");
    const char *where = format("%s --pin %s", server->address, server->pin);
    struct process *ann = process_start("inarow tournament %s 1 --join --name ann", where);
    process_write(ann, "a1 a2 a3\n");
    process_await_out(ann, "You are in tournament 1...");
    struct peer *bob = enter("bob");
    peer_ok(olga, "begin 1");
    peer_ok(bob, "queue b1 b2");
    process_await_out(ann, "The tournament is over.");
    expect_status(ann, 0);

    expect_text(run("standings\npairings\njoin 9\n", "inarow tournament %s 1", where)->out,
                "... 1. ann: points 1, ...\nRound 1, ann - bob: 1-0, game 1\n"
                "There is no tournament 9; for one in a room, add room=WORD.\n");
    expect_status(run(NULL, "inarow tournament %s --join", where), 2);
}
