/* The full-screen client on a real server, in a pseudo-terminal. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_online);

static struct pty *start(const struct server *server, const char *command, const char *words)
{
    return pty_start(80, 24, "exec inarow %s %s --pin %s %s", command, server->address, server->pin,
                     words);
}

/* Leaves ann, on the screen, and bob with a move each, and ann to play. */
static struct pty *start_game(struct server *server, struct peer **bob, const char *words)
{
    struct pty *ann = start(server, "play", words);
    pty_await(ann, "Waiting for an opponent");
    *bob = peer_named(server, "bob");
    peer_ok(*bob, "play vs=ann");
    pty_await(ann, "Your turn");
    pty_type(ann, "5");
    peer_ok(*bob, "wait");
    peer_ok(*bob, "a1");
    pty_await(ann, "2 a1...Your turn");
    return ann;
}

Test(client_online, shows_offers_chat_absence_and_the_result)
{
    struct server *server = server_start("--grace 600");
    struct peer *bob;
    struct pty *ann = start_game(server, &bob, "");
    const char *token = peer_field(bob, "token");
    CHECK(strchr(pty_output(ann), '\a'));
    struct pty *watcher = start(server, "watch", "1");

    peer_ok(bob, "draw");
    pty_await(ann, "bob offers a draw...y accept  n decline");
    pty_type(ann, "ntgame=7 is mine\r");
    peer_skip_to(bob, "declined 1 o draw");
    peer_expect(bob, "said 1 ann game=7 is mine");
    peer_ok(bob, "say 100%%s héllo");
    pty_await(ann, "bob says: 100%s héllo");
    pty_step(ann, "+", "Newest first...bob says...ann says");
    pty_step(ann, "\rm", "muted");
    pty_type(ann, "u");
    peer_skip_to(bob, "offer 1 o undo");
    peer_ok(bob, "say unheard");
    peer_drop(bob);
    CHECK(!strstr(pty_await(ann, "bob is away: ... s to return"), "unheard"));

    bob = peer_connect(server);
    peer_ok(bob, "resume %s", token);
    peer_ok(bob, "resign");
    pty_await(watcher, "1 : 0...2 a1...ann (o) wins: bob resigned");
    pty_await(ann, "ann (o) wins: bob resigned");
    pty_type(ann, "r");
    peer_skip_to(bob, "offer 1 o rematch");
    peer_ok(bob, "rematch");
    pty_await(ann, "O  bob...0 : 1");
    pty_step(ann, "q", "Quitting calls this game off");
    pty_type(ann, "y");
    peer_skip_to(bob, "over 2 void aborted ...");
    pty_expect_exit(ann, 0);
}

Test(client_online, outlives_the_server_and_its_own_crash)
{
    struct server *server = server_start("--grace 600");
    struct peer *bob;
    struct pty *ann = start_game(server, &bob, "--no-bell");
    const char *token = peer_field(bob, "token");

    /* A second terminal leaves the seat of the first alone. */
    struct pty *other = start(server, "play", "gomoku");
    pty_await(other, "You are ann2");
    pty_type(other, "q");
    pty_expect_exit(other, 0);

    server_kill(server);
    pty_await(ann, "Connection lost. Reconnecting");
    pty_type(ann, "1");
    server_launch(server);
    bob = peer_connect(server);
    peer_ok(bob, "resume %s", token);
    peer_ok(bob, "wait");
    peer_ok(bob, "move c1 n=4");
    pty_await(ann, "3 a3...4 c1...Your turn");
    CHECK(!strchr(pty_output(ann), '\a'));

    pty_signal(ann, SIGKILL);
    pty_expect_exit(ann, 128 + SIGKILL);
    ann = start(server, "play", "");
    pty_await(ann, "3 a3...4 c1...back in your unfinished...Your turn");
    pty_type(ann, "8");
    peer_skip_to(bob, "moved 1 5 o b1 ...");
}

Test(client_online, hosts_a_friend_and_warns_of_other_games)
{
    struct pty *host = pty_start(200, 30, "exec inarow host --listen 127.0.0.1 --port 0 size=4");
    const char *line =
        strstr(pty_await(host, "Waiting...inarow play...room=...Shift"), "inarow play");
    const char *invitation = format("%.*s", (int)strcspn(line, "\n"), line);

    struct pty *friend = pty_start(80, 24, "exec inarow");
    pty_await(friend, "Play online");
    pty_step(friend, format("1%s\r", invitation), "O  ann...ann2  X...tictactoe 4x4");

    struct server server = {.host = "127.0.0.1",
                            .port = (int)strtol(strchr(line, ':') + 1, NULL, 10)};
    peer_ok(peer_connect(&server), "play bot=1");
    pty_step(host, "q", "1 other game");
    pty_type(host, "y");
    pty_expect_exit(host, 0);
    pty_await(friend, "called off...The server has stopped");
}

Test(client_online, signs_in_where_only_members_may_play)
{
    struct server *server = server_start("");
    peer_ok(peer_connect(server), "register ann swordfish");
    server_stop(server);
    server->flags = "--members-only";
    server_launch(server);

    struct pty *ann = start(server, "play", "bot=1");
    pty_await(ann, "Sign in...Password");
    pty_step(ann, "swordfish\r", "computer...Your turn");
    pty_signal(ann, SIGTERM);
    pty_expect_exit(ann, 0);
    pty_await(start(server, "watch", "1"), "ann...computer");
}

Test(client_online, signs_in_plays_rated_and_lists_it_in_the_lobby)
{
    struct server *server = server_start("");
    struct peer *bob = peer_connect(server);
    peer_ok(bob, "register bob bobs-password");
    peer_ok(bob, "play clock=60+0 rated=yes");

    struct pty *ann = pty_start(80, 24, "exec inarow");
    pty_await(ann, "Play online");
    pty_step(ann, format("1%s\r", server->address), format("Trust this server?...%s", server->pin));
    pty_step(ann, "y", "ann, guest...bob...tictactoe, 60+0, rated");
    pty_step(ann, "s\016swordfish\rswordfisk\r", "The two passwords differ");
    pty_step(ann, "swordfish\rswordfish\r", "ann, signed in");
    CHECK(!strstr(pty_output(ann), "swordf"));

    pty_step(ann, "\r", "1500? you");
    peer_skip_to(bob, "start 1 ...");
    if (strcmp(peer_field(bob, "you"), "x") == 0) /* sides are drawn by lot */
        pty_type(ann, "5");
    peer_ok(bob, "wait");
    peer_ok(bob, "a1");
    pty_await(ann, "a1...Your turn");
    pty_step(ann, "3", "c3");
    peer_ok(bob, "resign");
    pty_await(ann, "bob resigned");
    pty_step(ann, "q", "Offers");
    pty_step(ann, "4", "1. ann...2. bob");
    pty_step(ann, "5", "#1...ann won");
    pty_step(ann, "\r", "bob resigned...v review");
    pty_step(ann, "q", "Offers");
    peer_ok(bob, "play caro vs=ann");
    pty_step(ann, "1", "bob challenges you...d decline");
    pty_type(ann, "d");
    peer_skip_to(bob, "cancelled ann declined");
    pty_type(ann, "qq");
    pty_expect_exit(ann, 0);

    expect_text(run(NULL, "stat -c %%a $XDG_STATE_HOME/inarow/tokens/%s", server->address)->out,
                "600\n");
    pty_await(start(server, "lobby", ""), "ann, signed in");
    pty_await(start(server, "lobby", ""), "ann2, guest");
}
