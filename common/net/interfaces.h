/* This machine's addresses, and how far each one reaches. Nothing here touches the network. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

/* Best first. */
enum reach {
    REACH_INTERNET,
    REACH_LOCAL_NETWORK, /* private, carrier-grade NAT, unique local, or reserved */
    REACH_LINK,
    REACH_MACHINE,
};

enum { MAX_OWN_ADDRESSES = 16 };

struct own_addresses {
    int count;
    struct own_address {
        char text[INET6_ADDRSTRLEN];
    } list[MAX_OWN_ADDRESSES];
};

/* Those that another machine could use, by reach and then IPv4 first. */
struct own_addresses own_addresses(void);

/* Reads a numeric address of either family. IPv4 becomes ::ffff:a.b.c.d. */
bool parse_address(const char *host, struct in6_addr *address);
bool is_numeric_address(const char *host);

/* A name is taken to reach the internet, unless it is of a kind that can't. */
enum reach reach_of(const char *host);

/* Whether an interface of this name leads only to containers or virtual machines. */
bool is_container_bridge(const char *interface);
