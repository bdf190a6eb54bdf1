/* Finding each other, and being someone, on a real server and in a pseudo-terminal. */
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"
#include "tests/system/namespace.h"

SYSTEM_SUITE(client_meeting);

static struct pty *start(const struct server *server, const char *command, const char *words)
{
    return pty_start(80, 24, "exec inarow %s %s --pin %s %s", command, server->address, server->pin,
                     words);
}

Test(client_meeting, takes_a_challenge_with_one_key_on_any_screen)
{
    struct server *server = server_start("");
    struct peer *bob = peer_named(server, "bob");
    struct peer *eve = peer_named(server, "eve");
    struct pty *ann = start(server, "play", "");
    pty_await(ann, "Waiting for an opponent");
    peer_ok(bob, "play vs=ann");
    peer_ok(bob, "resign");
    pty_await(ann, "called off");

    pty_step(ann, "v", "engine off");
    peer_ok(eve, "play caro vs=ann");
    pty_await(ann, "eve challenges you: q goes back");
    pty_step(ann, "q", "eve challenges you to caro...a accept challenge  d decline");
    pty_type(ann, "d");
    peer_skip_to(eve, "cancelled ann declined");
    pty_await_gone(ann, "accept challenge");
    peer_ok(eve, "play renju side=o vs=ann");
    pty_await(ann, "you to renju, with...you as x...a accept");
    pty_step(ann, "a", "Game 2: renju...eve's turn");

    struct pty *zoe = start(server, "lobby", "--name zoe");
    pty_await(zoe, "zoe, guest");
    pty_step(zoe, "2", "#2 eve - ann");
    peer_ok(bob, "play vs=zoe");
    pty_await(zoe, "a accept");
    pty_step(zoe, "a", "Game 3");
}

Test(client_meeting, hides_a_password_that_is_typed_at_once_and_changes_it)
{
    struct server *server = server_start("");
    struct peer *owner = peer_connect(server);
    peer_ok(owner, "register ann swordfish");
    peer_ok(owner, "logout");
    struct pty *ann = start(server, "lobby", "");
    pty_await(ann, "guest");
    pty_step(ann, "sswordfish\r", "ann, signed in...p password");
    pty_step(ann, "pswordfisk\rmarlinspike\rmarlinspike\r", "Change password...don't match");
    pty_step(ann, "swordfish\rmarlinspike\rmarlinspoke\r", "The two passwords differ");
    pty_step(ann, "swordfish\rmarlinspike\rmarlinspike\r", "Your password is changed");
    CHECK(!strstr(pty_output(ann), "swordf") && !strstr(pty_output(ann), "marlin"));
    pty_type(ann, "q");
    pty_expect_exit(ann, 0);

    /* The new token was stored, or this would be a guest. */
    ann = start(server, "lobby", "--plain");
    pty_await(ann, "Type a cell");
    pty_step(ann, "password\r", "Old password");
    pty_step(ann, "marlinspike\r", "New password");
    pty_step(ann, "barracuda\rbarracuda\r", "The same again...Your password is changed");
    CHECK(!strstr(pty_output(ann), "marlin") && !strstr(pty_output(ann), "barrac"));
    peer_ok(owner, "login ann barracuda");
}

Test(client_meeting, renames_a_guest_and_comes_back_under_that_name)
{
    struct server *server = server_start("");
    struct pty *pty = start(server, "lobby", "");
    pty_await(pty, "ann, guest");
    pty_step(pty, "cZoë\r", "Zoë, guest");
    pty_type(pty, "q");
    pty_expect_exit(pty, 0);
    pty = pty_start(80, 24, "exec inarow");
    pty_await(pty, "Play online");
    pty_step(pty, "1\r", "Zoë, guest");
}

Test(client_meeting, knows_a_name_in_any_case)
{
    struct server *server = server_start("--grace 600");
    const char *where = format("%s --pin %s", server->address, server->pin);
    struct peer *eva = peer_named(server, "éva");
    struct pty *ann = start(server, "play", "vs=ÉVA");
    struct process *bot = process_start("inarow bot %s vs=ÉVA --name robot", where);
    peer_skip_to(eva, "challenge ...");
    peer_skip_to(eva, "challenge ...");
    peer_drop(eva);
    pty_await(ann, "éva has left");
    process_await_err(bot, "...éva...");
    process_wait(bot);

    peer_ok(peer_connect(server), "play");
    run(NULL, "inarow play %s --name Zoë", where);
    expect_text(run(NULL, "inarow play %s --name ZOË", where)->out,
                "...back in your unfinished...");
}

Test(client_meeting, hosts_from_the_menu_under_a_public_address)
{
    leave_the_real_network();
    struct pty *pty = pty_start(200, 30, "exec inarow");
    pty_await(pty, "Host a game");
    pty_step(pty, "2" UP UP "0" UP "games.example:x", "no port");
    pty_step(pty, "\17799" UP UP "Zoë\r", "You are Zoë...https://games.example:99/#room=");
}

Test(client_meeting, two_who_follow_the_readme_see_each_other_and_pair_with_one_key)
{
    struct server *server = server_start("");
    struct pty *friend = start(server, "play", "--name bob");
    pty_await(friend, "Waiting for an opponent");
    struct peer *eve = peer_named(server, "eve");
    peer_ok(eve, "play caro");
    pty_await(friend, "eve is waiting for caro: press 1");
    peer_skip_to_comment(eve, "# bob is waiting for tictactoe: ...play vs=bob");

    struct pty *host = start(server, "play", "gomoku clock=5+3");
    pty_await(host, "bob is waiting for tictactoe: press 1...eve is waiting for caro: press 2");
    peer_drop(eve);
    pty_await(friend, "ann is waiting for gomoku, 5+3: press 1");
    pty_step(friend, "1", "Game 1: gomoku, 5+3");
    pty_await(host, "Game 1: gomoku, 5+3...Your turn");
}

Test(client_meeting, the_plain_client_names_the_command_that_takes_an_offer)
{
    struct server *server = server_start("");
    peer_ok(peer_named(server, "Zoë"), "play renju side=o");
    struct pty *ann = start(server, "play", "caro --words");
    pty_await(ann, "Zoë is waiting for renju, with you as x...Type accept Zoë");
    pty_step(ann, "accept ZOË\r", "Game 1, renju: Zoë (o) against ann (x)");
}

Test(client_meeting, shows_the_ratings_that_there_are_and_names_their_rule)
{
    struct server *server = server_start("");
    struct peer *players[] = {peer_connect(server), peer_connect(server)};
    expect_text(peer_ok(players[0], "top"), "ok top rule=tictactoe");
    for (int i = 0; i < 2; i++) {
        peer_ok(players[i], "register member%d swordfish", i);
        peer_ok(players[i], "play gomoku clock=60+0 rated=yes");
    }
    int first = strcmp(peer_field(players[1], "you"), "o") == 0;
    peer_ok(players[first], "h8");
    peer_ok(players[!first], "h9");
    peer_ok(players[first], "resign");
    expect_text(peer_ok(players[0], "top limit=1"), "ok top more=1 rule=gomoku");

    struct pty *ann = start(server, "lobby", "");
    pty_await(ann, "guest");
    pty_step(ann, "4", "Ratings at gomoku...1. member...2. member");
    pty_step(ann, "r", "Ratings at standard...Nobody has a rating");
}

Test(client_meeting, lists_everyones_games_in_a_room)
{
    struct server *server = server_start("");
    static const char *const rooms[] = {"club", "other", "club"};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        struct peer *player = peer_named(server, format("player%zu", i));
        peer_ok(player, "play gomoku bot=1 room=%s", rooms[i]);
        peer_ok(player, "queue a1");
        peer_ok(player, "resign");
    }
    struct pty *ann = start(server, "lobby", "--plain");
    pty_await(ann, "Type a cell");
    CHECK(!strstr(pty_step(ann, "history room=club\r", "#3 player2...#1 player0"), "#2"));
    pty_step(ann, "history player0 room=other\r", "The list is empty");
}

Test(client_meeting, a_grace_of_zero_is_none_and_an_unlimited_one_has_no_countdown)
{
    static const struct {
        const char *flags, *shown;
    } cases[] = {{"--grace 0", "ann (o) wins"}, {"--grace unlimited", "Your turn. bob is away"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct server *server = server_start(cases[i].flags);
        struct peer *bob = peer_named(server, "bob");
        peer_ok(bob, "play side=x");
        struct pty *ann = start(server, "play", "");
        pty_await(ann, "Your turn");
        pty_type(ann, "5");
        peer_ok(bob, "wait");
        peer_ok(bob, "a1");
        peer_drop(bob);
        CHECK(!strstr(pty_await(ann, cases[i].shown), "to return"));
    }
}
