/* Slow games and several devices in the terminal, on a real server. */
#include <signal.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_slow);

static struct server *server;

static struct process *inarow(const char *input, const char *command, const char *words)
{
    return run(input, "inarow %s %s --pin %s %s", command, server->address, server->pin, words);
}

static struct pty *start(const char *command, const char *words)
{
    return pty_start(80, 24, "exec inarow %s %s --pin %s %s", command, server->address, server->pin,
                     words);
}

static struct peer *member(const char *name)
{
    struct peer *peer = peer_connect(server);
    peer_ok(peer, "register %s swordfish", name);
    peer_ok(peer, "can days");
    return peer;
}

/* Leaves ann signed in on this machine, and returns bob. */
static struct peer *meet(void)
{
    server = server_start("");
    expect_status(inarow("register ann swordfish\n", "lobby", ""), 0);
    return member("bob");
}

/* It is ann's turn in it. */
static void begin_game(struct peer *opponent, const char *terms)
{
    expect_text(inarow(NULL, "play", format("side=o %s", terms))->out, "...Your offer stands...");
    peer_ok(opponent, "play %s", terms);
}

Test(client_slow, opens_on_the_most_urgent_game_and_goes_from_one_to_the_next)
{
    struct peer *bob = meet();
    struct peer *eve = member("eve");
    begin_game(bob, "gomoku days=7");
    begin_game(eve, "days=0.5");
    peer_ok(bob, "say game=1 no hurry");
    peer_ok(bob, "draw game=1");

    struct pty *ann = start("lobby", "");
    pty_await(ann, "Your turn in 2 games...#2 eve  your turn, 1...h ...m left"
                   "...#1 bob  your turn, ...d ...h left, offers a draw, 1 unread");
    pty_step(ann, "\r", "Game 2...Your turn...Tab next game");
    pty_step(ann, "5", "eve's turn");
    peer_skip_to(eve, "moved 2 1 o b2 ...");
    pty_step(ann, "\t", "d ...h...Game 1...bob says: no hurry...bob offers a draw");
    peer_ok(eve, "a1 game=2");
    pty_await(ann, "Game 2, against eve: it is");
    pty_step(ann, "tlater\r", "ann says: later");
    peer_skip_to(bob, "said 1 ann later");

    pty_step(ann, "q", "Your turn in 2 games");
    pty_type(ann, "q");
    pty_expect_exit(ann, 0);
    peer_ok(bob, "say game=1 still on");
    peer_refused(bob, "not-your-turn", "h8 game=1");
}

Test(client_slow, makes_withdraws_takes_and_declines_stored_offers)
{
    struct peer *bob = meet();
    struct peer *eve = member("eve");
    peer_ok(bob, "play renju days=3 side=x vs=ann");
    peer_ok(eve, "play days=1 vs=ann");
    struct pty *ann = start("lobby", "");
    pty_await(ann, "bob challenges you  renju, 3 days a move...eve challenges you");
    pty_type(ann, DOWN "d");
    peer_skip_to(eve, "cancelled ann declined...");
    pty_await_gone(ann, "eve challenges you");
    pty_step(ann, "a", "Game 1: renju, 3 days a move...Your turn");
    pty_step(ann, "q", "#1 bob");

    pty_step(ann, "n" DOWN DOWN DOWN DOWN RIGHT, "Pace...1 day a move");
    pty_step(ann, "\r", "your offer...Your offer stands until");
    pty_step(ann, DOWN "\r", "Withdraw this offer?");
    pty_type(ann, "y");
    pty_await_gone(ann, "your offer");

    pty_step(ann, "o", "Days off...30 days");
    pty_step(ann, RIGHT "\r", "You are away until...27 days off left");
}

Test(client_slow, keeps_its_game_through_a_restart_and_offers_a_rematch)
{
    begin_game(meet(), "days=3");
    struct pty *ann = start("lobby", "");
    pty_await(ann, "#1 bob");
    pty_step(ann, "\r", "Game 1");
    server_kill(server);
    pty_await(ann, "Reconnecting");
    pty_type(ann, "5");
    server_launch(server);
    pty_await(ann, "bob's turn");

    struct peer *bob = peer_connect(server);
    peer_ok(bob, "login bob swordfish");
    peer_ok(bob, "a1 game=1");
    peer_ok(bob, "resign game=1");
    pty_await(ann, "bob resigned");
    peer_ok(bob, "rematch game=1");
    pty_await(ann, "bob challenges you");
    pty_step(ann, "r", "Game 2...bob's turn");
}

Test(client_slow, is_played_from_a_script_that_never_waits)
{
    struct peer *bob = meet();
    begin_game(bob, "days=3");
    expect_text(expect_status(inarow("next\nb2\nquit\n", "lobby", ""), 0)->out,
                "...#1 bob: your turn...Time left: ...d ...h...ann plays o at b2...");
    peer_ok(bob, "a1 game=1");
    peer_ok(bob, "play caro days=1 vs=ann");
    expect_text(inarow("accept bob\n", "lobby", "")->out, "...Game 2, caro, 1 day a move...");
    expect_status(run(NULL, "inarow local days=3"), 2);
}

Test(client_slow, shares_a_live_game_with_another_device)
{
    struct peer *bob = meet();
    struct peer *phone = peer_connect(server);
    peer_ok(phone, "can devices");
    peer_ok(phone, "login ann swordfish");
    struct pty *ann = start("play", "");
    pty_await(ann, "Waiting for an opponent");
    peer_ok(bob, "play");
    peer_ok(phone, "b2");
    peer_ok(bob, "a1");
    pty_await(ann, "2 a1...Your turn");
    pty_step(ann, "q", "l leave it to another device");
    pty_type(ann, "l");
    pty_expect_exit(ann, 0);
    peer_ok(phone, "c3");
    peer_skip_to(bob, "moved 1 3 o c3 ...");
    CHECK(!strstr(peer_transcript(bob), "< gone"));
}

Test(client_slow, turns_tells_by_its_status_and_disturbs_nobody)
{
    struct peer *bob = meet();
    struct process *none = expect_status(inarow(NULL, "turns", ""), 3);
    CHECK(!none->out[0] && !none->err[0]);
    begin_game(bob, "gomoku days=3");
    struct pty *lobby = start("lobby", "");
    pty_await(lobby, "#1 bob");
    expect_text(expect_status(inarow(NULL, "turns", ""), 0)->out,
                "#1 bob: your turn, ...h left, gomoku, 3 days a move\n");
    pty_type(lobby, "q");
    pty_expect_exit(lobby, 0);

    struct peer *netcat = peer_connect(server);
    peer_ok(netcat, "login ann swordfish");
    peer_ok(netcat, "play");
    peer_ok(bob, "play");
    expect_text(inarow(NULL, "turns", "")->out, "#2 bob: your turn, tictactoe\n#1 bob: ...");
    peer_ok(netcat, "b2");
    peer_ok(netcat, "resign");

    server_signal(server, SIGSTOP);
    expect_text(expect_status(inarow(NULL, "turns", "--timeout 0.2"), 1)->err, "...in time\n");
    server_signal(server, SIGCONT);
    peer_ok(netcat, "logout");
    expect_text(expect_status(inarow(NULL, "turns", ""), 1)->err, "...has lapsed...");
}

Test(client_slow, turns_asks_nothing_of_a_person)
{
    server = server_start("");
    expect_text(expect_status(inarow(NULL, "turns", ""), 1)->err, "...aren't signed in...");
    inarow("register ann swordfish\n", "lobby", "");
    struct pty *pty = pty_start(
        80, 24, "rm $XDG_CONFIG_HOME/inarow/known_hosts; exec inarow turns %s", server->address);
    pty_await(pty, "isn't known here");
    pty_expect_exit(pty, 1);
}

Test(client_slow, plays_a_tournament_without_staying)
{
    struct peer *bob = meet();
    peer_ok(bob, "tournament Winter system=swiss days=3");
    struct pty *ann = start("tournament", "1 --join");
    pty_await(ann, "listed under Yours");
    pty_type(ann, "qq");
    pty_expect_exit(ann, 0);
    peer_ok(bob, "join 1");
    peer_ok(bob, "begin 1");
    peer_skip_to(bob, "start 1 ...");

    ann = start("tournament", "1");
    pty_await(ann, "You are playing bob");
    pty_step(ann, "\r", "Game 1...round 1...Your turn");
    pty_step(ann, "5", "bob's turn");
    pty_step(ann, "q", "Standings...You are playing bob");
    peer_ok(bob, "resign game=1");
    pty_await(ann, "finished...1. ann...ann wins");
}

Test(client_slow, shows_the_clock_that_days_off_have_moved)
{
    struct peer *bob = meet();
    begin_game(bob, "days=1");
    struct pty *ann = start("lobby", "");
    pty_await(ann, "#1 bob");
    pty_step(ann, "\r", "Game 1");
    peer_ok(bob, "say game=1 hello");
    pty_await(ann, "bob says: hello");
    pty_step(ann, ":away 4.02\r", "5d 0h...bob says: hello");
    pty_step(ann, ":open 9\r", "no game 9");
}

Test(client_slow, is_one_key_away_from_waiting_for_a_live_game)
{
    struct peer *bob = meet();
    begin_game(bob, "days=3");
    struct pty *ann = start("play", "");
    pty_await(ann, "Waiting for an opponent...Tab next game");
    pty_step(ann, "\t", "Game 1...q back");
    pty_step(ann, "q", "Your turn in 1 game");
    peer_refused(bob, "not-your-turn", "b2 game=1");
}
