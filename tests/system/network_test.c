#include <sched.h>
#include <signal.h>

#include "common/base/monotonic.h"
#include "tests/support/system.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(network);

/* Moves the test, and all that it starts, to a network that has only loopback. */
static void leave_the_real_network(void)
{
    if (unshare(CLONE_NEWNET) != 0)
        cr_skip_test("making a network namespace needs root");
    expect_status(run(NULL, "ip link set lo up"), 0);
}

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
    leave_the_real_network();
    struct process *machine = process_start("exec unshare --net sh -c 'echo ready; exec cat'");
    process_await_out(machine, "ready");
    const char *there = format("nsenter --net --target %d", machine->pid);
    if (run(NULL, "ip link add name near type veth peer name far netns %d", machine->pid)->status)
        cr_skip_test("this kernel has no veth");
    expect_status(run(NULL,
                      "ip address add 10.73.35.1/24 dev near && ip link set near up &&"
                      "%s ip address add 10.73.35.2/24 dev far && %s ip link set far up",
                      there, there),
                  0);
    struct server *server = server_new("");
    server->host = "10.73.35.1";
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
