/* Starting the server, its certificate, its log and its metrics. admin_test.c has the rest. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(operator);

#define PIN_OF_CERTIFICATE                                                                         \
    "openssl x509 -pubkey -noout | openssl pkey -pubin -outform der | "                            \
    "openssl dgst -sha256 -binary | base64 | sed 's|^|sha256//|' | tr -d '\\n'"

static struct process *handshake(const struct server *server, const char *flags)
{
    return run("", "openssl s_client -connect %s -verify_return_error %s", server->address, flags);
}

static const char *trusting_own(const struct server *server)
{
    return format("-CAfile %s/cert.pem", server->data);
}

/* Of the key that a new connection is shown, as openssl alone works it out. */
static const char *presented_pin(const struct server *server)
{
    return run("", "openssl s_client -connect %s | " PIN_OF_CERTIFICATE, server->address)->out;
}

static void make_chain(const char *folder, const char *kind)
{
    expect_status(run(NULL, "tests/support/make-chain.sh %s %s DNS:localhost", folder, kind), 0);
}

static struct server *start_with_chain(const char *folder)
{
    return server_start(format("--cert %s/chain.pem --key %s/leaf.key", folder, folder));
}

static void start_game(struct peer *ann, struct peer *bob)
{
    peer_ok(ann, "play");
    peer_ok(bob, "play");
}

Test(operator, the_banner_has_commands_that_work)
{
    struct server *server = server_start("");
    const char *netcat = process_await_out(server->process, "    ncat --ssl ...");
    expect_text(server->process->out,
                format("listening on 127.0.0.1:%d\npin %s\n...this machine only:\n"
                       "    inarow play 127.0.0.1:%d --pin %s\n...",
                       server->port, presented_pin(server), server->port, server->pin));
    expect_text(
        run("ping\n", "%s --ssl-verify --ssl-trustfile %s/cert.pem", netcat, server->data)->out,
        "hello inarow 1 ...ok ping\n");

    const char *pin = server->pin;
    server_stop(server);
    server->flags = "--advertise club.example";
    server_launch(server);
    process_await_out(server->process,
                      format("    inarow play club.example:%d --pin %s", server->port, pin));
    expect_status(
        handshake(server, format("%s -verify_hostname club.example", trusting_own(server))), 0);
}

Test(operator, the_default_folder_is_private)
{
    struct process *server = process_start("exec inarowd --listen 127.0.0.1 --port 0");
    process_await_out(server, "pin ...");
    expect_text(
        run(NULL, "cd $XDG_DATA_HOME/inarowd && stat -c '%%n %%a' . key.pem inarow.db")->out,
        ". 700\nkey.pem 600\ninarow.db 600\n");
    expect_status(run(NULL, "inarowd admin status"), 0);
    process_signal(server, SIGINT);
    expect_status(server, 0);
}

Test(operator, a_failed_start_gets_one_line_and_its_status)
{
    struct server *running = server_start("");
    const char *folder = scratch_folder();
    make_chain(folder, "P-256");
    const struct {
        const char *flags;
        int status;
        const char *message;
    } cases[] = {
        {format("--port %d", running->port), 1,
         format("port %d is already in use...", running->port)},
        {format("--data %s", running->data), 1, "another inarowd is using ..."},
        {format("--metrics %s", running->address), 1, "cannot serve metrics on ...in use"},
        {"--data root.pem/games", 1, "cannot make the folder root.pem/games: Not a directory"},
        {"--cert chain.pem --key lost.key", 1, "cannot read the key lost.key: No such file..."},
        {"--cert chain.pem --key root.key", 1, "the key root.key does not match ...chain.pem"},
        {"--cert leaf.key --key chain.pem", 1, "leaf.key holds no certificate in PEM form"},
        {"--cert chain.pem", 2, "--cert and --key go together..."},
        {"--port 65536", 2, "--port takes a number from 0 to 65535, not \"65536\""},
        {"--port", 2, "--port needs a value..."},
        {"--rate -1", 2, "--rate takes a whole number ..."},
        {"--sync never", 2, "--sync takes full or normal, not \"never\""},
        {"--metrics 127.0.0.1", 2, "--metrics takes ADDR:PORT..."},
        {"--advertise 'my club'", 2, "--advertise: \"my club\" is no address..."},
        {"--colour", 2, "--colour is not an option..."},
        {"7000", 2, "\"7000\" is not an option..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct process *failed =
            expect_status(run(NULL, "cd %s && exec inarowd --listen 127.0.0.1 --port 0 %s", folder,
                              cases[i].flags),
                          cases[i].status);
        expect_text(failed->out, "");
        expect_text(failed->err, format("inarowd: %s\n", cases[i].message));
        CHECK(strchr(failed->err, '\n')[1] == '\0');
    }
    expect_status(run(NULL, "inarowd admin --data %s status", running->data), 0);
}

Test(operator, files_that_it_may_not_use_are_named)
{
    /* Root would otherwise read and write anything. */
    const char *humble = geteuid() == 0 ? "setpriv --bounding-set -all --inh-caps -all" : "";
    if (run(NULL, "%s true", humble)->status != 0)
        cr_skip_test("root can't drop its capabilities here");
    struct server *server = server_start("");
    server_stop(server);
    const char *start =
        format("%s inarowd --listen 127.0.0.1 --port 0 --data %s", humble, server->data);

    struct process *failed = run(NULL, "chmod 0 %s/key.pem && exec %s", server->data, start);
    expect_text(expect_status(failed, 1)->err,
                "inarowd: cannot read the key .../key.pem: Permission denied\n");
    failed = run(NULL, "chmod 500 %s && exec %s", server->data, start);
    run(NULL, "chmod 700 %s", server->data);
    expect_text(expect_status(failed, 1)->err,
                "inarowd: cannot write to the folder ...: Permission denied\n");
}

Test(operator, a_real_chain_is_sent_whole_and_invites_by_name)
{
    const char *folder = scratch_folder();
    make_chain(folder, "rsa");
    struct server *server = start_with_chain(folder);
    process_await_out(server->process, format("    inarow play localhost:%d", server->port));
    expect_status(
        handshake(server, format("-CAfile %s/root.pem -verify_hostname localhost", folder)), 0);
    expect_status(run(NULL, "test -e %s/key.pem", server->data), 1);
}

Test(operator, sighup_takes_a_good_certificate_and_drops_nobody)
{
    const char *folder = scratch_folder();
    make_chain(folder, "P-256");
    struct server *server = start_with_chain(folder);
    struct peer *ann = peer_named(server, "ann"), *bob = peer_named(server, "bob");
    start_game(ann, bob);

    expect_status(run(NULL, "cp %s/root.key %s/leaf.key", folder, folder), 0);
    server_signal(server, SIGHUP);
    server_await_log(server, "... error keeping the old certificate: ...does not match...");
    expect_text(presented_pin(server), server->pin);
    peer_ok(ann, "move b2");

    make_chain(folder, "P-384");
    const char *pin = run(read_file(format("%s/leaf.pem", folder), NULL), PIN_OF_CERTIFICATE)->out;
    CHECK(strcmp(pin, server->pin) != 0);
    server_signal(server, SIGHUP);
    server_await_log(server, format("... info reloaded the certificate; pin %s", pin));
    expect_text(presented_pin(server), pin);
    peer_ok(bob, "move a1");
    peer_expect(ann, "moved 1 2 x a1 next=o");
}

static void shorten_certificate(const struct server *server)
{
    expect_status(run(NULL,
                      "cd %s && openssl x509 -in cert.pem -key key.pem -days 3 -out short.pem"
                      " && mv short.pem cert.pem",
                      server->data),
                  0);
}

static void expect_renewed(const struct server *server, const char *pin)
{
    expect_text(presented_pin(server), pin);
    expect_status(run("", "openssl s_client -connect %s | openssl x509 -noout -checkend %d",
                      server->address, 365 * 24 * 60 * 60),
                  0);
    expect_status(handshake(server, trusting_own(server)), 0);
}

Test(operator, its_own_certificate_is_renewed_and_keeps_its_pin)
{
    struct server *server = server_start("");
    const char *pin = server->pin;
    shorten_certificate(server);
    server_signal(server, SIGHUP);
    server_await_log(server, "... info renewed the certificate...");
    expect_renewed(server, pin);

    server_stop(server);
    shorten_certificate(server);
    server_launch(server);
    expect_renewed(server, pin);
}

Test(operator, tls_is_forward_secret_and_aead_only)
{
    static const struct {
        const char *flags;
        bool accepted;
    } offers[] = {
        {"-tls1_3", true},
        {"-tls1_2 -cipher ECDHE+AESGCM", true},
        {"-tls1_2 -cipher ECDHE+CHACHA20", true},
        {"-tls1_2 -cipher 'ALL:COMPLEMENTOFALL:!ECDHE:@SECLEVEL=0'", false},
        {"-tls1_2 -cipher 'ALL:COMPLEMENTOFALL:!AESGCM:!CHACHA20:@SECLEVEL=0'", false},
        {"-tls1_2 -sigalgs RSA+SHA1 -cipher ALL:@SECLEVEL=0", false},
        {"-tls1_1 -cipher ALL:@SECLEVEL=0", false},
    };
    /* Only with an RSA key could a suite without forward secrecy be chosen at all. */
    const char *folder = scratch_folder();
    make_chain(folder, "rsa");
    struct server *server = start_with_chain(folder);
    const char *trust = format("-CAfile %s/root.pem", folder);
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        struct process *client = handshake(server, format("%s %s", trust, offers[i].flags));
        expect_status(client, offers[i].accepted ? 0 : 1);
        if (!offers[i].accepted)
            expect_text(client->err, "...SSL alert number...");
    }

    struct process *client =
        process_start("exec openssl s_client -connect %s -tls1_2 %s", server->address, trust);
    process_await_out(client, "hello inarow ...");
    process_write(client, "R\n");
    process_await_err(client, "...no renegotiation...");
}

static int metrics_port(struct server *server)
{
    const char *line = server_await_log(server, "... metrics on http://127.0.0.1:.../metrics");
    return (int)strtol(strrchr(line, ':') + 1, NULL, 10);
}

static const char *scrape(struct server *server, const char *request)
{
    return run(format("%s HTTP/1.0\r\n\r\n", request), "ncat --no-shutdown 127.0.0.1 %d",
               metrics_port(server))
        ->out;
}

Test(operator, a_client_resumes_after_a_restart_and_still_refuses_a_new_key)
{
    struct server *server = server_start("--metrics 127.0.0.1:0");
    struct process *client =
        process_start("exec inarow play %s --pin %s room=den", server->address, server->pin);
    process_await_out(client, "...waiting for an opponent...");
    server_kill(server);
    server_launch(server);
    struct peer *friend = peer_named(server, "bob");
    peer_send(friend, "play room=den");
    peer_skip_to(friend, "start ...");
    expect_text(scrape(server, "GET /metrics"), "...\ninarow_connections_resumed_total 1\n...");

    server_kill(server);
    expect_status(run(NULL, "rm %s/cert.pem %s/key.pem", server->data, server->data), 0);
    server_launch(server);
    process_await_err(client, "...pin...");
    expect_status(client, 1);
}

Test(operator, metrics_count_what_happened)
{
    struct server *server = server_start("--metrics 127.0.0.1:0");
    struct peer *ann = peer_named(server, "ann"), *bob = peer_named(server, "bob");
    start_game(ann, bob);
    peer_ok(ann, "move b2");
    peer_refused(bob, "occupied", "move b2");

    static const char *const lines[] = {
        "inarow_open_connections 2",
        "inarow_connections_accepted_total 2",
        "inarow_unfinished_games 1",
        "inarow_games_started_total 1",
        "inarow_connections 2",
        "inarow_connections_total 2",
        "inarow_games 1",
        "inarow_games_total 1",
        "inarow_moves_total 1",
        "inarow_errors_total{code=\"occupied\"} 1",
        "inarow_errors_total{code=\"rate\"} 0",
        "# TYPE inarow_commit_seconds histogram",
        "# TYPE inarow_loop_lag_seconds histogram",
    };
    const char *page = scrape(server, "GET /metrics");
    expect_text(page, "HTTP/1.1 200 ...Content-Type: text/plain; version=0.0.4...");
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        expect_text(page, format("...\n%s\n...", lines[i]));
    CHECK(!strstr(page, "inarow_commit_seconds_count 0\n"));
    expect_text(scrape(server, "GET /key.pem"), "HTTP/1... 404 ...");
}

Test(operator, idle_callers_take_no_descriptor_that_a_player_needs)
{
    enum { IDLERS = 120, PLAYERS = 32 };
    struct server *server = server_new("--metrics 127.0.0.1:0");
    server->wrapper = "prlimit --nofile=128:128";
    server_launch(server);
    struct server metrics = *server;
    metrics.port = metrics_port(server);
    struct sockaddr_un admin = {.sun_family = AF_UNIX};
    snprintf(admin.sun_path, sizeof admin.sun_path, "%s/admin.sock", server->data);
    for (int i = 0; i < IDLERS; i++) {
        tcp_connect(&metrics, NULL);
        int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
        CHECK(connect(fd, (struct sockaddr *)&admin, sizeof admin) == 0);
    }
    for (int i = 0; i < PLAYERS; i++)
        peer_connect(server);
    expect_text(scrape(server, "GET /metrics"), "...\ninarow_connections 32\n...");
    expect_status(run(NULL, "inarowd admin --data %s status", server->data), 0);
    CHECK(!strstr(server_log(server), "cannot accept"));
}

static int count_in(const char *text, const char *words)
{
    int count = 0;
    for (; (text = strstr(text, words)); text++)
        count++;
    return count;
}

Test(operator, a_flood_cannot_fill_the_log_or_hide_other_events)
{
    enum { FLOOD = 500, LINES_A_MINUTE = 100 };
    struct server *server = server_start("--rate 0");
    struct peer *eve = peer_connect(server);
    for (int i = 0; i < FLOOD; i++)
        peer_send(eve, "auth wrong%d", i);
    for (int i = 0; i < FLOOD; i++)
        peer_expect(eve, "err denied ...");
    start_game(peer_named(server, "ann"), peer_named(server, "bob"));
    server_stop(server);

    const char *log = server_log(server);
    /* The flood may straddle the turn of a minute. */
    CHECK(count_in(log, " warning failed sign-in from 127.0.0.1") <= 2 * LINES_A_MINUTE);
    expect_text(log, "... warning left out ... more lines like: failed sign-in...");
    expect_text(log, "...Z info game 1 started: ann against bob at tictactoe\n...");
}

Test(operator, no_secret_reaches_the_log_or_the_disk)
{
    struct server *server = server_start("--log-level debug");
    struct peer *ann = peer_connect(server), *bob = peer_connect(server);
    peer_ok(ann, "register ann first-secret");
    const char *account_token = peer_field(ann, "token");
    peer_refused(bob, "denied", "login ann wrong-secret");
    peer_refused(bob, "denied", "login swapped-secret ann");
    peer_refused(bob, "unknown-command", "logon ann mistyped-secret");
    peer_ok(ann, "play room=hidden-room");
    peer_ok(bob, "play room=hidden-room");
    const char *game_token = peer_field(bob, "token");
    peer_ok(bob, "say private-words");
    peer_ok(peer_connect(server), "resume %s", game_token);
    const char *made =
        run(NULL, "inarowd admin --data %s create cy | sed -n 's/^password //p'", server->data)
            ->out;
    server_stop(server);

    const char *log = server_log(server);
    expect_text(log, "... debug ...ann registered...failed sign-in...created the account cy...");
    CHECK(!strstr(log, "hidden-room"));
    const char *secrets =
        format("-secret\nprivate-words\n%s\n%s\n%s", account_token, game_token, made);
    expect_status(run(secrets, "grep -rFf - %s %s %s", server->data, server->process->err_path,
                      server->process->out_path),
                  1);
}

Test(operator, the_log_has_levels_and_suits_the_journal)
{
    struct server *server = server_new("--log-level warning");
    server->wrapper = format(
        "sh %s",
        scratch_file("as-systemd", "JOURNAL_STREAM=$(stat -L -c %d:%i /dev/stderr) exec \"$@\"\n"));
    server_launch(server);
    peer_refused(peer_connect(server), "denied", "auth wrong");
    server_stop(server);
    expect_text(server_log(server), "<4>failed sign-in from 127.0.0.1\n");

    const char *start = format("%s inarowd --listen 127.0.0.1 --port 0", server->wrapper);
    expect_text(run(NULL, "%s --data /dev/null/x", start)->err, "<3>inarowd: cannot ...");
    expect_text(run(NULL, "%s --rate fast", start)->err, "<3>inarowd: --rate takes ...");
}

Test(operator, a_hangup_reloads_unless_the_terminal_is_really_gone)
{
    struct pty *pty =
        pty_start(120, 40, "exec inarowd --listen 127.0.0.1 --port 0 --data %s", scratch_folder());
    pty_await(pty, "started on");
    pty_signal(pty, SIGHUP);
    pty_await(pty, "reloaded the certificate");
    pty_hang_up(pty);
    pty_expect_exit(pty, 0);
}
