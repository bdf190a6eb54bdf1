/*
 * A home, its router and a friend on the internet, each in a network of the test's own. Nothing
 * leads out of them. Asking a router sends multicast, so no test may do that anywhere else.
 */
#pragma once

#include "tests/support/process.h"

#define HOME_ADDRESS "192.168.77.2"
/* miniupnpd refuses every range that is set aside for examples. */
#define PUBLIC_ADDRESS "11.73.35.1"

struct home_network {
    const char *at_router; /* prefixes that run a command there */
    const char *at_friend;
    struct process *upnp;
};

/* Moves the test into the home, or skips it. The router has no UPnP yet. */
struct home_network *home_network_make(const char *outer_address);

/* Starts miniupnpd with no mappings, and with these lines at the end of its settings. */
void router_start_upnp(struct home_network *network, const char *settings);
void router_stop_upnp(struct home_network *network);

/* The router's rules for forwarded ports, as nft prints them. */
const char *router_rules(const struct home_network *network);
