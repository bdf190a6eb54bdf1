#include "common/net/interfaces.h"

#include <arpa/inet.h>
#include <fnmatch.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"

/* An IPv4 address is held as ::ffff:a.b.c.d, so that one comparison serves both families. */
enum { MAPPED_BITS = 96 };

bool parse_address(const char *host, struct in6_addr *address)
{
    *address = (struct in6_addr){.s6_addr = {[10] = 0xff, [11] = 0xff}};
    return inet_pton(AF_INET, host, &address->s6_addr[MAPPED_BITS / 8]) == 1 ||
           inet_pton(AF_INET6, host, address) == 1;
}

bool is_numeric_address(const char *host)
{
    return parse_address(host, &(struct in6_addr){0});
}

static bool is_within(const struct in6_addr *address, const char *network, int bits)
{
    struct in6_addr first;
    parse_address(network, &first);
    if (!strchr(network, ':'))
        bits += MAPPED_BITS;
    for (int bit = 0; bit < bits; bit++)
        if ((address->s6_addr[bit / 8] ^ first.s6_addr[bit / 8]) & (0x80 >> bit % 8))
            return false;
    return true;
}

static bool matches(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

static enum reach reach_of_name(const char *name)
{
    if (matches("localhost", name) || matches("*.localhost", name))
        return REACH_MACHINE;
    if (strchr(name, '%'))
        return REACH_LINK;
    bool local = !strchr(name, '.') || matches("*.local", name) || matches("*.lan", name) ||
                 matches("*.internal", name) || matches("*.home.arpa", name);
    return local ? REACH_LOCAL_NETWORK : REACH_INTERNET;
}

enum reach reach_of(const char *host)
{
    static const struct {
        const char *network;
        int bits;
        enum reach reach;
    } ranges[] = {
        {"127.0.0.0", 8, REACH_MACHINE},          {"::1", 128, REACH_MACHINE},
        {"169.254.0.0", 16, REACH_LINK},          {"fe80::", 10, REACH_LINK},
        {"10.0.0.0", 8, REACH_LOCAL_NETWORK},     {"172.16.0.0", 12, REACH_LOCAL_NETWORK},
        {"192.168.0.0", 16, REACH_LOCAL_NETWORK}, {"100.64.0.0", 10, REACH_LOCAL_NETWORK},
        {"192.0.2.0", 24, REACH_LOCAL_NETWORK},   {"198.18.0.0", 15, REACH_LOCAL_NETWORK},
        {"fc00::", 7, REACH_LOCAL_NETWORK},       {"fec0::", 10, REACH_LOCAL_NETWORK},
    };
    struct in6_addr address;
    if (!parse_address(host, &address))
        return reach_of_name(host);
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (is_within(&address, ranges[i].network, ranges[i].bits))
            return ranges[i].reach;
    return REACH_INTERNET;
}

bool is_container_bridge(const char *interface)
{
    static const char *const patterns[] = {
        "docker*", "br-????????????", "podman*", "cni*",     "flannel*",
        "virbr*",  "lx[cd]br*",       "vmnet*",  "vboxnet*", "incusbr*",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (matches(patterns[i], interface))
            return true;
    return false;
}

/* An IPv6 privacy address is gone in a day or so, and only Linux's /proc says which those are. */
static bool is_temporary(const struct in6_addr *address)
{
    enum { TEMPORARY = 0x01, DEPRECATED = 0x20 };
    char wanted[33], found[33], flags[9];
    for (size_t i = 0; i < sizeof address->s6_addr; i++)
        snprintf(wanted + 2 * i, 3, "%02x", address->s6_addr[i]);

    FILE *table = fopen("/proc/self/net/if_inet6", "re");
    if (!table)
        return false;
    bool temporary = false;
    while (fscanf(table, "%32s %*s %*s %*s %8s %*s", found, flags) == 2)
        if (strcmp(found, wanted) == 0)
            temporary = strtoul(flags, NULL, 16) & (TEMPORARY | DEPRECATED);
    fclose(table);
    return temporary;
}

static bool read_address(const struct ifaddrs *entry, struct own_address *address)
{
    if (!(entry->ifa_flags & IFF_UP) || is_container_bridge(entry->ifa_name))
        return false;
    const struct sockaddr_in *v4 = (const void *)entry->ifa_addr;
    const struct sockaddr_in6 *v6 = (const void *)entry->ifa_addr;
    if (entry->ifa_addr->sa_family == AF_INET)
        return inet_ntop(AF_INET, &v4->sin_addr, address->text, sizeof address->text);
    return !is_temporary(&v6->sin6_addr) &&
           inet_ntop(AF_INET6, &v6->sin6_addr, address->text, sizeof address->text);
}

static void collect(const struct ifaddrs *entry, enum reach reach, int family,
                    struct own_addresses *own)
{
    for (; entry && own->count < MAX_OWN_ADDRESSES; entry = entry->ifa_next) {
        struct own_address address;
        if (entry->ifa_addr && entry->ifa_addr->sa_family == family &&
            read_address(entry, &address) && reach_of(address.text) == reach)
            own->list[own->count++] = address;
    }
}

struct own_addresses own_addresses(void)
{
    struct own_addresses own = {0};
    struct ifaddrs *entries;
    if (getifaddrs(&entries) != 0)
        return own;
    for (enum reach reach = REACH_INTERNET; reach <= REACH_LOCAL_NETWORK; reach++) {
        collect(entries, reach, AF_INET, &own);
        collect(entries, reach, AF_INET6, &own);
    }
    freeifaddrs(entries);
    return own;
}
