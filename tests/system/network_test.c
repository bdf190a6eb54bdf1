#include <signal.h>
#include <string.h>

#include "common/base/monotonic.h"
#include "tests/support/system.h"
#include "tests/system/namespace.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(network);

static void need_ipv6(void)
{
    if (run(NULL, "ip -6 address show lo | grep -q ::1")->status != 0)
        cr_skip_test("this machine has no IPv6");
}

Test(network, a_game_runs_over_ipv6)
{
    need_ipv6();
    struct server *server = server_new("");
    server->host = "::1";
    server_launch(server);
    expect_text(server->address, format("[::1]:%d", server->port));
    PLAY(stage_new(server), "game ann bob\n"
                            "moves ann bob a1 a2 b1 b2 c1\n"
                            "bob: wait -> ok wait result=o");
}

Test(network, with_no_flags_both_families_meet_on_port_7335)
{
    leave_the_real_network();
    need_ipv6();
    struct process *server = process_start("exec inarowd");
    process_await_out(server, "listening on ...:7335");
    struct process *ann = process_start("ncat --ssl ::1 7335");
    process_write(ann, "play side=o\nqueue a1 b2 c3\n");
    expect_text(run("play\nqueue a2 a3\n", "ncat --ssl 127.0.0.1 7335")->out, "...result=o\n");
    expect_status(ann, 0);
    expect_text(run(NULL, "stat -c %%a $XDG_DATA_HOME/inarowd/key.pem")->out, "600\n");
    process_signal(server, SIGINT);
    expect_status(server, 0);
}

Test(network, ipv6_clients_are_counted_by_their_64)
{
    leave_the_real_network();
    need_ipv6();
    expect_status(run(NULL, "for a in fd00::1 fd00::2 fd00:0:0:1::1; do"
                            " ip address add $a dev lo nodad || exit; done"),
                  0);
    struct server *server = server_new("--max-per-ip 1");
    server->host = "::1";
    server_launch(server);
    peer_expect(peer_open(server, "fd00::1"), "hello ...");
    peer_expect(peer_open(server, "fd00::2"), "bye busy ...");
    peer_expect(peer_open(server, "fd00:0:0:1::1"), "hello ...");
}

Test(network, a_game_between_two_machines_outlives_a_cut_link)
{
    const char *there = link_second_machine();
    struct server *server = server_new("");
    server->host = NEAR_ADDRESS;
    server_launch(server);
    const char *ncat = format("exec %s ncat --ssl %s %d", there, server->host, server->port);

    struct peer *bob = peer_connect(server);
    struct process *ann = process_start("%s", ncat);
    process_write(ann, "play side=o clock=5\nqueue a1\n");
    peer_send(bob, "play clock=5\nqueue a2");
    process_await_out(ann, "ok queue");

    expect_status(run(NULL, "%s ip link set far down", there), 0);
    int64_t cut_ms = monotonic_ms();
    peer_skip_to(bob, "gone 1 o grace=60");
    CHECK(monotonic_ms() - cut_ms <= 30000);

    expect_status(run(NULL, "%s ip link set far up", there), 0);
    const char *script = format("resume %s\nqueue b2 c3\n", find_field(ann->out, "token"));
    ann = process_start("%s", ncat);
    process_write(ann, script);
    peer_skip_to(bob, "ok queue");
    expect_text(peer_ok(bob, "queue a3"), "ok queue result=o");
    process_await_out(ann, "ok queue result=o");
}

/* Asks for more than the peer's window holds, and less than gets it dropped. */
#define MUCH_OUTPUT "yes help | head -n 150"

/* As with `| less`, nothing reads the output until the process is given a line of input. */
static struct process *start_idle_reader(const struct server *server, const char *there,
                                         const char *script)
{
    return process_start("exec 3<&0; { printf '%s'; " MUCH_OUTPUT "; echo quit; } |"
                         "%s socat -b 1024 -,ignoreeof OPENSSL:%s,verify=0,rcvbuf=2048 |"
                         "{ read -r _ <&3; cat; }",
                         script, there, server->address);
}

static void await_full_window(const char *address)
{
    const char *command = format("ss -Htni dst %s", address);
    for (struct patience patience = {0}; strstr(run(NULL, "%s", command)->out, "snd_wnd:");)
        CHECK(be_patient(&patience));
}

Test(network, a_full_window_drops_no_live_player_and_hides_no_dead_link)
{
    const char *there = link_second_machine();
    struct server *server = server_new("--rate 0");
    server->host = NEAR_ADDRESS;
    server_launch(server);
    struct peer *bob = peer_connect(server), *dan = peer_connect(server);
    peer_ok(bob, "play room=near side=o");
    peer_ok(dan, "play room=far side=o");
    struct process *near = start_idle_reader(server, "", "play room=near\\n");
    start_idle_reader(server, there, "play room=far\\n");
    peer_skip_to(dan, "turn ...");
    await_full_window("10.73.35.2");

    /* Each wait is longer than the kernel gives a link that takes nothing. */
    peer_refused(dan, "timeout", "wait end timeout=16");
    CHECK(!strstr(peer_transcript(dan), "< gone"));
    expect_status(run(NULL, "%s ip link set far down", there), 0);
    int64_t cut_ms = monotonic_ms();
    peer_skip_to(dan, "gone ... x grace=60");
    CHECK(monotonic_ms() - cut_ms <= 30000);

    peer_ok(bob, "ping");
    CHECK(!strstr(peer_transcript(bob), "< gone"));
    process_write(near, "\n");
    process_await_out(near, "bye quit ...");
}
