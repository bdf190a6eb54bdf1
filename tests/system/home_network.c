#include "tests/system/home_network.h"

#include <signal.h>
#include <stdlib.h>

#include "tests/support/system.h"
#include "tests/system/namespace.h"

#define ROUTER_ADDRESS "192.168.77.1"

static const char FIREWALL[] =
    "flush ruleset\n"
    "table inet router {\n"
    "  chain let_in {}\n  chain mapped {}\n  chain mapped_out {}\n"
    "  chain arriving { type nat hook prerouting priority -100; jump mapped; }\n"
    "  chain leaving { type nat hook postrouting priority 100; jump mapped_out; }\n"
    "}\n";

static const char UPNP_SETTINGS[] = "ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\n"
                                    "enable_natpmp=no\nipv6_disable=yes\n"
                                    "uuid=00000000-0000-4000-8000-000000007335\n"
                                    "upnp_table_name=router\nupnp_nat_table_name=router\n"
                                    "upnp_forward_chain=let_in\nupnp_nat_chain=mapped\n"
                                    "upnp_nat_postrouting_chain=mapped_out\n";

struct home_network *home_network_make(const char *outer_address)
{
    leave_the_real_network();
    if (run(NULL, "command -v miniupnpd && command -v nft")->status != 0)
        cr_skip_test("this needs miniupnpd and nft");
    pid_t router = start_machine(), friend = start_machine();
    struct home_network *network = keep(calloc(1, sizeof *network));
    network->at_router = command_prefix_at(router);
    network->at_friend = command_prefix_at(friend);
    if (run(FIREWALL, "ip link add home type veth peer name lan netns %d && %s nft -f -", router,
            network->at_router)
            ->status != 0)
        cr_skip_test("this kernel has no veth, or no nftables");

    expect_status(run("address add " HOME_ADDRESS "/24 dev home\nlink set home up\n"
                      "route add default via " ROUTER_ADDRESS "\n",
                      "ip -batch -"),
                  0);
    expect_status(
        run(format("link add wan type veth peer name internet netns %d\n"
                   "address add " ROUTER_ADDRESS "/24 dev lan\naddress add %s/24 dev wan\n"
                   "link set lan up\nlink set wan up\nlink set lo up\n",
                   friend, outer_address),
            "%s sh -c 'ip -batch - && echo 1 >/proc/sys/net/ipv4/ip_forward'", network->at_router),
        0);
    expect_status(run("address add 11.73.35.99/24 dev internet\nlink set internet up\n",
                      "%s ip -batch -", network->at_friend),
                  0);
    return network;
}

void router_start_upnp(struct home_network *network, const char *settings)
{
    expect_status(run(FIREWALL, "%s nft -f -", network->at_router), 0);
    const char *folder = scratch_folder();
    const char *file = scratch_file(
        "miniupnpd.conf", format("%sminissdpdsocket=%s/none\n%s", UPNP_SETTINGS, folder, settings));
    network->upnp =
        process_start("exec %s miniupnpd -d -f %s -P %s/pid", network->at_router, file, folder);
    for (struct patience patience = {0};
         !run(NULL, "%s ss -Hlun 'sport = 1900'", network->at_router)->out[0];)
        if (process_has_ended(network->upnp) || !be_patient(&patience))
            fail("miniupnpd didn't start: %s", read_file(network->upnp->err_path, NULL));
}

void router_stop_upnp(struct home_network *network)
{
    process_signal(network->upnp, SIGKILL);
    process_wait(network->upnp);
}

const char *router_rules(const struct home_network *network)
{
    return expect_status(run(NULL, "%s nft list chain inet router mapped", network->at_router), 0)
        ->out;
}
