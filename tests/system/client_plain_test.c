/* The client in scripts: trust, `pipe`, and plain lines. */
#include <netinet/in.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_plain);

#define KNOWN_HOSTS "$XDG_CONFIG_HOME/inarow/known_hosts"
#define WRONG_PIN "sha256//AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA="

static struct process *expect_trusted(const char *environment, const char *words)
{
    struct process *pipe = expect_status(run("ping\n", "%s inarow pipe %s", environment, words), 0);
    expect_text(pipe->out, "hello inarow 1 ...ok ping\n");
    return pipe;
}

static void expect_refused(const char *environment, const char *words, const char *reason)
{
    struct process *pipe = expect_status(run("ping\n", "%s inarow pipe %s", environment, words), 1);
    expect_text(pipe->out, "");
    expect_text(pipe->err, reason);
}

static void relaunch_with_new_key(struct server *server)
{
    server_stop(server);
    server->data = scratch_folder();
    server->flags = "";
    server_launch(server);
}

Test(client_plain, trusts_a_key_on_first_use_and_then_only_that_key)
{
    struct server *server = server_start("");
    const char *address = server->address;
    expect_refused("", format("%s --pin " WRONG_PIN, address), "...doesn't match the pin...");
    expect_text(expect_trusted("", address)->err, format("...first use...%s...", server->pin));
    expect_text(expect_trusted("", address)->err, "");

    relaunch_with_new_key(server);
    expect_refused("", address, format("...has changed...--pin %s\n", server->pin));
    expect_trusted("", format("%s --pin %s --ca /nonexistent", address, server->pin));
    expect_trusted("", address);

    run(NULL, "echo '# inarow known_hosts 2' >" KNOWN_HOSTS);
    expect_refused("", address, "...newer inarow...");
    expect_text(run(NULL, "cat " KNOWN_HOSTS)->out, "# inarow known_hosts 2\n");
}

Test(client_plain, trusts_authorities_and_never_falls_back_to_first_use)
{
    const char *folder = scratch_folder();
    expect_status(run(NULL, "sh tests/support/make-chain.sh %s P-256 IP:127.0.0.1", folder), 0);
    struct server *server =
        server_start(format("--cert %s/chain.pem --key %s/leaf.key", folder, folder));
    const char *address = server->address;
    const char *as_system = format("SSL_CERT_FILE=%s/root.pem", folder);

    expect_refused("", address, "...can't be trusted...");
    expect_refused(as_system, format("localhost:%d", server->port), "...hostname mismatch...");
    expect_trusted(as_system, address);
    expect_text(run(NULL, "cat " KNOWN_HOSTS)->out, format("...\n%s system\n", address));
    expect_refused(as_system, format("%s --ca /dev/null", address), "...no certificate...");
    expect_trusted("", format("%s --ca %s/root.pem", address, folder));
    run(NULL, "rm %s/root.pem", folder);
    expect_trusted("", address);

    relaunch_with_new_key(server);
    expect_refused("", address, "...was vouched for...");
}

Test(client_plain, asks_a_person_about_a_new_key_and_hides_a_password)
{
    struct server *server = server_start("");
    struct pty *pty = pty_start(100, 24, "exec inarow play %s --plain", server->address);
    pty_await(pty, format("%s...[y/N]", server->pin));
    pty_step(pty, "\r", "not accepted");
    pty_expect_exit(pty, 1);

    pty = pty_start(100, 24, "exec inarow lobby %s --plain", server->address);
    pty_await(pty, "[y/N]");
    pty_step(pty, "yes\rregister ann\r", "Password");
    pty_step(pty, "swordfish\rswordfisk\rregister ann\r", "differ...Password");
    pty_step(pty, "swordfish\rswordfish\r", "signed in as ann");
    pty_type(pty, "\004");
    pty_expect_exit(pty, 0);
    CHECK(pty_is_restored(pty) && !strstr(pty_output(pty), "swordf"));
}

Test(client_plain, pipes_a_match_and_stops_when_strict)
{
    struct server *server = server_start("");
    const char *pipe = format("inarow pipe %s --pin %s", server->address, server->pin);
    struct process *ann = process_start("%s", pipe);
    process_write(ann, "play room=r side=o\nqueue a1 b2 c3"); /* close_notify ends the line */
    process_close_input(ann);
    expect_text(run("play room=r\nqueue a2 a3\n", "%s", pipe)->out, "...ok queue result=o\n...");
    expect_text(expect_status(ann, 0)->out, "...ok queue result=o\n...");

    expect_status(run("nonsense\n", "%s", pipe), 0);
    CHECK(!strstr(expect_status(run("nonsense\nping\n", "%s --strict", pipe), 1)->out, "ok ping"));
    server_stop(server);
    expect_text(expect_status(run(NULL, "%s", pipe), 1)->err, "inarow: cannot reach ...refused\n");
}

Test(client_plain, holds_moves_that_were_typed_ahead_until_their_turn)
{
    struct server *server = server_start("");
    const char *play = format("USER=ann inarow play %s --pin %s", server->address, server->pin);
    struct process *first = process_start("%s room=r side=o", play);
    process_write(first, "a1\r\nb2\r\nc3\r\nrematch\r\nb1 b2\r\n");
    process_await_out(first, "You are ann, waiting...");
    const char *script = scratch_file("moves", "a1\na2 a3\nrematch\na1\na2\na3\nquit\n");
    struct process *second = expect_status(run(NULL, "%s room=r <%s", play, script), 0);
    expect_text(second->out, "The name ann is taken, so you are ann2.\n...You are x.\n"
                             "...ann plays o at a1.\n...Your turn, as x.\na1 is taken by o...\n"
                             "ann (o) wins with 3 in a row.\n...ann2 (o) wins with 3 in a row.\n"
                             "Score: ann2 1, ann 1, drawn 0. The line: a1, a2, a3.\n");
    expect_status(first, 0);

    expect_text(expect_status(run(NULL, "inarow watch %s 2 room=r", server->address), 0)->out,
                "...ann2 (o) wins...");
    expect_status(run(NULL, "inarow watch %s 2", server->address), 1);
}

Test(client_plain, returns_to_the_newest_game_that_fits_the_command)
{
    static const struct {
        const char *offer, *words, *game;
    } runs[] = {
        {"play room=a", "room=a --name one", "1"},
        {"play", "--name two", "2"},
        {NULL, "", "2"},
        {NULL, "room=a", "1"},
        {"play room=b", "room=b", "3"},
        {NULL, "--name one", "1"},
    };
    struct server *server = server_start("--grace 600");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        if (runs[i].offer)
            peer_ok(peer_connect(server), "%s", runs[i].offer);
        struct process *client =
            run(NULL, "inarow play %s --pin %s %s", server->address, server->pin, runs[i].words);
        expect_text(client->out, format("Game %s, ...", runs[i].game));
    }
}

Test(client_plain, notices_a_server_that_has_gone_silent)
{
    struct server *server = server_start("");
    struct process *ann =
        process_start("inarow play %s --pin %s bot=1", server->address, server->pin);
    process_await_out(ann, "Your turn...");
    server_signal(server, SIGSTOP);
    process_await_out(ann, "Reconnecting: ...it doesn't answer");
    process_write(ann, "b2\n");
    server_signal(server, SIGCONT);
    process_await_out(ann, "... plays o at b2.");
    expect_status(ann, 0);
}

Test(client_plain, plays_locally_and_counts_every_game_of_clients_at_once)
{
    struct process *clients[4];
    for (size_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = process_start("inarow local --name %s", i % 2 ? "player1" : "PLAYER1");
        process_write(clients[i],
                      "1 4 2 5 3\nrestart\n1 4 2 5 3\nundo\n9 6\nrestart\n5\n1\ndraw\n");
    }
    for (size_t i = 0; i < COUNT_OF(clients); i++)
        expect_status(clients[i], 0);
    expect_text(run(NULL, "inarow score")->out, "tictactoe  player1 4, player2 4, drawn 4\n");

    expect_text(run("hint\nz9\nb2\nboard\n", "inarow local bot=5 --name ann")->out,
                "...Hint: ...no column z...computer plays x at ...o is on b2.\nx is on ...");

    run(NULL, "echo '# inarow scores 2' >$XDG_DATA_HOME/inarow/scores");
    expect_text(run("1 4 2 5 3\n", "inarow local")->out, "...newer inarow...player1 (o) wins...");
    expect_status(run(NULL, "inarow score"), 1);
    expect_text(run(NULL, "cat $XDG_DATA_HOME/inarow/scores")->out, "# inarow scores 2\n");
}

Test(client_plain, marks_a_five_that_was_passed_up_though_a_slower_win_remains)
{
    struct process *replay = run("h8 g8 i8 a3 j8 a5 k8 a7 b1\n", "inarow replay - --analyse");
    expect_text(replay->out, "...9. o plays b1. Missed a forced win: l8 wins at once.\n...");
}

Test(client_plain, names_what_is_wrong_with_a_command_line)
{
    static const struct {
        const char *words, *reason;
    } cases[] = {
        {"", "needs a full-screen terminal"},
        {"dance", "no command \"dance\""},
        {"play", "name the server"},
        {"play localhost chess", "no rule \"chess\""},
        {"play localhost --pin x", "no pin"},
        {"play localhost --insecure", "no option --insecure"},
        {"local room=r", "on a server"},
        {"local --name é vs=É", "both players"},
        {"local renju k=4", "always 5 in a row"},
        {"watch localhost", "name the game"},
        {"host --port 70000", "--port takes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(expect_status(run(NULL, "inarow %s", cases[i].words), 2)->err,
                    format("...%s...", cases[i].reason));
}

static const char *invitation_of(const char *words)
{
    struct process *host = process_start("exec inarow host %s", words);
    process_await_out(host, "...waiting for an opponent...");
    process_write(host, "quit\n");
    return expect_status(host, 0)->out;
}

Test(client_plain, a_host_invites_by_the_address_that_reaches_farthest)
{
    expect_text(
        invitation_of("--listen 127.0.0.1 --port 0 \"room=it's\""),
        "...this machine only. A browser warns once...\n\n    "
        "https://127.0.0.1:.../#room=it%27s\n\n    inarow play 127.0.0.1:... --pin sha256//...= "
        "room='it'\\''s'\n...");
    expect_text(invitation_of("--listen 127.0.0.1 --port 0 --advertise games.example:99"),
                "...from anywhere...https://games.example:99/#room=...inarow play games.example:99 "
                "--pin ...");
    expect_text(invitation_of("--listen 127.0.0.1 --port 0 --advertise fd00::7 --allow-http"),
                "...local network only...unencrypted...http://[fd00::7]:.../#room=...inarow play "
                "'[fd00::7]:...' --pin ...");
}

Test(client_plain, a_host_takes_another_port_if_the_usual_one_is_in_use)
{
    /* If this can't have the port, somebody else has it, which does as well. */
    struct sockaddr_in usual = {
        .sin_family = AF_INET, .sin_port = htons(7335), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(fd, (struct sockaddr *)&usual, sizeof usual) == 0)
        CHECK(listen(fd, 1) == 0);
    CHECK(!strstr(invitation_of("--listen 127.0.0.1"), ":7335 "));
    expect_text(expect_status(run(NULL, "inarow host --listen 127.0.0.1 --port 7335"), 1)->err,
                "inarow: the server didn't start: ...in use...");
    close(fd);
}
