/*
 * --forward-port, against miniupnpd. Each test first leaves the real network: see home_network.h.
 */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"
#include "tests/system/home_network.h"
#include "tests/system/namespace.h"

SYSTEM_SUITE(forwarding);

static struct home_network *home_with_upnp(const char *settings)
{
    struct home_network *network = home_network_make(PUBLIC_ADDRESS);
    router_start_upnp(network, settings);
    return network;
}

static struct server *forwarding_server(int port, const char *flags)
{
    struct server *server = server_new(format("--forward-port %s", flags));
    server->host = "0.0.0.0";
    server->port = port;
    server_launch(server);
    server->host = "127.0.0.1";
    return server;
}

static const char *outcome_of(struct server *server)
{
    return process_await_out(server->process, "...forwarded...");
}

static void expect_friend_gets_in(const struct home_network *network, const struct server *server,
                                  const char *address)
{
    struct process *friend =
        run("ping\n", "%s inarow pipe %s --pin %s", network->at_friend, address, server->pin);
    expect_text(expect_status(friend, 0)->out, "hello ...\nok ping...");
}

static void await_rules(const struct home_network *network, bool has_any)
{
    for (struct patience patience = {0}; !strstr(router_rules(network), "dnat") == has_any;)
        CHECK(be_patient(&patience), "%s", router_rules(network));
}

/* Makes a mapping as another program at home would. */
static void map_by_hand(int outer_port, int inner_port)
{
    expect_status(run(NULL, "upnpc -e other -a " HOME_ADDRESS " %d %d TCP", inner_port, outer_port),
                  0);
}

Test(forwarding, a_friend_gets_in_by_the_invitation_until_the_server_stops)
{
    struct home_network *network = home_with_upnp("");
    struct server *server = forwarding_server(7335, "");
    expect_text(outcome_of(server), "forwarded " PUBLIC_ADDRESS ":7335");
    process_await_out(server->process, "    https://" PUBLIC_ADDRESS ":7335/");
    expect_text(server->process->out,
                "listening on ...\npin ...\nforwarded ...\n\nTo play from anywhere:\n"
                "    inarow play " PUBLIC_ADDRESS ":7335 --pin ...local network only:\n"
                "    inarow play " HOME_ADDRESS ":7335 ...");
    expect_friend_gets_in(network, server, PUBLIC_ADDRESS);
    expect_text(run("quit\n",
                    "%s ncat --ssl-verify --ssl-trustfile %s/cert.pem " PUBLIC_ADDRESS " 7335",
                    network->at_friend, server->data)
                    ->out,
                "hello ...");
    server_stop(server);
    CHECK(!strstr(router_rules(network), "dnat"));
}

Test(forwarding, nothing_is_asked_without_the_flag)
{
    struct home_network *network = home_with_upnp("");
    struct process *server = process_start("exec inarowd");
    process_await_out(server, "...start again with --forward-port...");
    process_signal(server, SIGTERM);
    expect_status(server, 0);
    CHECK(!strstr(read_file(network->upnp->err_path, NULL), "M-SEARCH"));
    outcome_of(forwarding_server(7335, ""));
    CHECK(strstr(read_file(network->upnp->err_path, NULL), "M-SEARCH"));
}

Test(forwarding, the_lease_is_renewed_through_a_restart_and_a_new_address)
{
    struct home_network *network = home_with_upnp("");
    setenv("INAROWD_LEASE", "4", 1);
    struct server *server = forwarding_server(7335, "");
    outcome_of(server);
    for (struct patience patience = {0}; !text_matches(
             read_file(network->upnp->err_path, NULL),
             "...#AddPortMapping...leaseduration=4...#AddPortMapping...#AddPortMapping...");)
        CHECK(be_patient(&patience), "%s", read_file(network->upnp->err_path, NULL));

    router_stop_upnp(network);
    expect_status(run("address flush dev wan\naddress add 11.73.35.7/24 dev wan\n",
                      "%s ip -batch -", network->at_router),
                  0);
    router_start_upnp(network, "");
    process_await_out(server->process, "    inarow play 11.73.35.7:7335 --pin ...");
    expect_friend_gets_in(network, server, "11.73.35.7");
}

Test(forwarding, the_mappings_of_others_are_left_alone)
{
    struct home_network *network = home_with_upnp("");
    map_by_hand(7335, 22);
    map_by_hand(8000, 8000);
    const char *before = router_rules(network);
    struct server *moved = forwarding_server(7335, "--advertise club.example.org");
    struct server *fixed = forwarding_server(7400, "--advertise club.example.org:7335");
    struct server *kept = forwarding_server(8000, "");
    expect_text(outcome_of(moved), "forwarded " PUBLIC_ADDRESS ":7336");
    process_await_out(moved->process, "    inarow play club.example.org:7336 --pin ...");
    expect_friend_gets_in(network, moved, PUBLIC_ADDRESS ":7336");
    expect_text(outcome_of(fixed),
                "not forwarded: The router won't forward TCP port 7335: it is taken...");
    expect_text(outcome_of(kept), "forwarded " PUBLIC_ADDRESS ":8000");
    server_stop(moved);
    server_stop(fixed);
    server_stop(kept);
    expect_same_text(router_rules(network), before);
}

Test(forwarding, a_router_that_hangs_holds_up_no_player_and_is_reported_at_the_end)
{
    struct home_network *network = home_with_upnp("");
    struct server *server = forwarding_server(7335, "");
    outcome_of(server);
    struct peer *ann = peer_connect(server);
    process_signal(network->upnp, SIGSTOP);
    server_signal(server, SIGTERM);
    peer_skip_to(ann, "bye shutdown ...");
    peer_expect_closed(ann);
    router_stop_upnp(network);
    expect_status(server->process, 0);
    expect_text(server_log(server), "...the router may still forward TCP port 7335...");
}

Test(forwarding, a_mapping_is_not_forgotten_when_a_renewal_fails)
{
    struct home_network *network = home_with_upnp("");
    setenv("INAROWD_LEASE", "4", 1);
    struct server *server = forwarding_server(7335, "");
    outcome_of(server);
    router_stop_upnp(network);
    process_await_out(server->process, "not forwarded: No router here answers UPnP...");
    server_stop(server);
    expect_text(server_log(server), "...the router may still forward TCP port 7335...");
}

Test(forwarding, a_router_that_forbids_it_is_named)
{
    home_with_upnp("deny 0-65535 0.0.0.0/0 0-65535\n");
    expect_text(outcome_of(forwarding_server(7335, "")), "not forwarded: ...settings forbid it...");
}

Test(forwarding, a_shared_address_is_named_and_kept_out_of_the_invitation)
{
    struct home_network *network = home_network_make("100.64.0.5");
    router_start_upnp(network, "");
    struct server *server = forwarding_server(7335, "");
    expect_text(outcome_of(server), "not forwarded: ...provider shares one address...ssh -R.");
    process_await_out(server->process, "In a browser, on the local network only:");
    CHECK(!strstr(server->process->out, "from anywhere") && !strstr(router_rules(network), "dnat"));
}

Test(forwarding, with_no_router_it_says_so_serves_the_home_and_goes_on_asking)
{
    struct home_network *network = home_network_make(PUBLIC_ADDRESS);
    setenv("INAROWD_LEASE", "4", 1);
    struct server *server = forwarding_server(7335, "");
    peer_ok(peer_connect(server), "ping");
    expect_text(outcome_of(server), "not forwarded: No router here answers UPnP. ...port 7335...");
    process_await_out(server->process, "To play on the local network only:");
    router_start_upnp(network, "");
    process_await_out(server->process, "forwarded " PUBLIC_ADDRESS ":7335");
}

Test(forwarding, what_cannot_work_is_refused_without_asking)
{
    leave_the_real_network();
    expect_text(outcome_of(server_start("--forward-port")),
                "not forwarded: A router can't forward to 127.0.0.1. Leave out --listen.");
    expect_text(outcome_of(forwarding_server(0, "")), "not forwarded: ...on no IPv4 network...");
    expect_text(expect_status(run(NULL, "INAROWD_LEASE=soon inarowd --forward-port"), 2)->err,
                "...INAROWD_LEASE takes seconds...");
    pty_await(pty_start(200, 40, "exec inarow host --forward-port"),
              "The port isn't forwarded. This machine is on no IPv4");
}

Test(forwarding, a_host_invites_by_the_public_address_and_leaves_nothing_though_killed)
{
    struct home_network *network = home_with_upnp("");
    struct pty *host = pty_start(200, 50, "exec inarow host --forward-port");
    const char *screen = pty_await(host, "https://" PUBLIC_ADDRESS ":7335/#room=");
    pty_await(host, "your router forwards");
    const char *command = strstr(screen, "inarow play " PUBLIC_ADDRESS ":7335 --pin ");
    CHECK(command, "%s", screen);
    const char *room = strstr(command, "room=");
    process_start("exec %s %.*s --name bob --plain", network->at_friend,
                  (int)(room + strcspn(room, " \n") - command), command);
    pty_await(host, "bob");
    await_rules(network, true);
    pty_signal(host, SIGKILL);
    await_rules(network, false);
}
