#include "server/net/upnp.h"

#include <arpa/inet.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/alloc.h"
#include "common/net/interfaces.h"

#define DESCRIPTION "inarow"
#define SHARED_ADDRESS                                                                             \
    "your provider shares one address among its customers, or another router is in the way"

enum { DISCOVERY_MS = 2000, DISCOVERY_HOPS = 2, PORTS_TRIED = 10 };

/* The UPnP errors that are told apart. */
enum {
    NOT_AUTHORIZED = 606,
    NO_SUCH_MAPPING = 714,
    PORT_IS_TAKEN = 718,
    ONLY_PERMANENT_LEASES = 725
};

struct router {
    struct mapping_request request;
    bool is_found;
    struct UPNPUrls urls;
    struct IGDdatas description;
    char inner_host[64];  /* this machine, as the router sees it */
    uint16_t mapped_port; /* the last that worked, or 0 */
};

/* UPnP takes its numbers as text. */
struct digits {
    char text[12];
};

static struct digits digits_of(int number)
{
    struct digits digits;
    snprintf(digits.text, sizeof digits.text, "%d", number);
    return digits;
}

static const char *error_name(int error)
{
    const char *name = error > 0 ? strupnperror(error) : "no answer";
    return name ? name : "unknown";
}

struct router *router_new(const struct mapping_request *request)
{
    struct router *router = xcalloc(1, sizeof *router);
    router->request = *request;
    return router;
}

static void forget(struct router *router)
{
    FreeUPNPUrls(&router->urls);
    router->is_found = false;
}

void router_free(struct router *router)
{
    forget(router);
    free(router);
}

static bool is_every_address(const char *host)
{
    return strcmp(host, "::") == 0 || strcmp(host, "0.0.0.0") == 0;
}

static bool check_reachable(const char *host, struct problem *problem)
{
    if (!is_every_address(host))
        return (!strchr(host, ':') && reach_of(host) != REACH_MACHINE) ||
               problem_set(problem, "A router can't forward to %s. Leave out --listen.", host);
    struct own_addresses own = own_addresses();
    for (int i = 0; i < own.count; i++)
        if (!strchr(own.list[i].text, ':'))
            return true;
    return problem_set(problem, "This machine is on no IPv4 network, so it has no router to ask.");
}

/*
 * Asks for every kind at once, since upnpDiscover() would wait for each in turn. The empty path
 * keeps it from asking minissdpd, whose list may be of another network.
 */
static struct UPNPDev *discover(const char *from_address)
{
    static const char *const kinds[] = {"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                        "urn:schemas-upnp-org:device:InternetGatewayDevice:2",
                                        "urn:schemas-upnp-org:service:WANIPConnection:1",
                                        "urn:schemas-upnp-org:service:WANPPPConnection:1", NULL};
    const int is_ipv6 = 0, asks_for_all = 1;
    return upnpDiscoverDevices(kinds, DISCOVERY_MS, from_address, "", UPNP_LOCAL_PORT_ANY, is_ipv6,
                               DISCOVERY_HOPS, &(int){0}, asks_for_all);
}

/* What the library returns changed its meaning in version 18, so the description is judged here. */
static bool choose_gateway(struct router *router, struct UPNPDev *devices)
{
    router->description = (struct IGDdatas){0};
#if MINIUPNPC_API_VERSION >= 18
    int found = UPNP_GetValidIGD(devices, &router->urls, &router->description, router->inner_host,
                                 sizeof router->inner_host, NULL, 0);
#else
    int found = UPNP_GetValidIGD(devices, &router->urls, &router->description, router->inner_host,
                                 sizeof router->inner_host);
#endif
    return found > 0 && router->urls.controlURL &&
           strstr(router->description.first.servicetype, ":service:WAN");
}

static bool find(struct router *router, struct problem *problem)
{
    const char *host = router->request.listening.host;
    if (!check_reachable(host, problem))
        return false;
    struct UPNPDev *devices = discover(is_every_address(host) ? NULL : host);
    router->is_found = devices && choose_gateway(router, devices);
    freeUPNPDevlist(devices);
    if (!is_every_address(host))
        snprintf(router->inner_host, sizeof router->inner_host, "%.63s", host);
    return router->is_found ||
           problem_set(problem,
                       "No router here answers UPnP. Turn that on in the router's settings, or "
                       "forward TCP port %u there by hand.",
                       router->request.listening.port);
}

bool check_outer_address(const char *reported, struct problem *problem)
{
    struct in_addr address;
    /* Some routers keep a private address to themselves. */
    if (inet_pton(AF_INET, reported, &address) != 1 || address.s_addr == 0)
        return problem_set(problem,
                           "The router has no public address: it is offline, or " SHARED_ADDRESS
                           ". Forwarding can't help; use IPv6, a VPN or ssh -R.");
    return reach_of(reported) == REACH_INTERNET ||
           problem_set(problem,
                       "The router's own address, %s, is not public: " SHARED_ADDRESS
                       ". Forwarding can't help; use IPv6, a VPN or ssh -R.",
                       reported);
}

static bool ask_address(struct router *router, struct address *outer, struct problem *problem)
{
    char reported[64] = "";
    int error = UPNP_GetExternalIPAddress(router->urls.controlURL,
                                          router->description.first.servicetype, reported);
    if (error == UPNPCOMMAND_HTTP_ERROR)
        return problem_set(problem, "The router has stopped answering.");
    snprintf(outer->host, sizeof outer->host, "%s", reported);
    return check_outer_address(reported, problem);
}

enum holder {
    HELD_BY_NOBODY,
    HELD_BY_US,
    HELD_FOR_US, /* someone forwarded it here by other means, and it is theirs to remove */
    HELD_BY_OTHERS,
};

static enum holder holder_of(const struct router *router, uint16_t port)
{
    /* These are the sizes that the library fills. */
    char host[16] = "", inner_port[6] = "", description[80] = "", enabled[4] = "", lease[16] = "";
    if (UPNP_GetSpecificPortMappingEntry(
            router->urls.controlURL, router->description.first.servicetype, digits_of(port).text,
            "TCP", NULL, host, inner_port, description, enabled, lease) != UPNPCOMMAND_SUCCESS)
        return HELD_BY_NOBODY;
    if (strcmp(host, router->inner_host) != 0 ||
        strcmp(inner_port, digits_of(router->request.listening.port).text) != 0)
        return HELD_BY_OTHERS;
    if (strcmp(description, DESCRIPTION) == 0)
        return HELD_BY_US;
    return strcmp(enabled, "0") == 0 ? HELD_BY_OTHERS : HELD_FOR_US;
}

static int add_mapping(const struct router *router, uint16_t port, int lease_s)
{
    return UPNP_AddPortMapping(router->urls.controlURL, router->description.first.servicetype,
                               digits_of(port).text, digits_of(router->request.listening.port).text,
                               router->inner_host, DESCRIPTION, "TCP", NULL,
                               digits_of(lease_s).text);
}

/*
 * Returns UPnP's error. It looks first, since a router lets a machine overwrite its own mappings.
 */
static int take_port(struct router *router, uint16_t port)
{
    enum holder holder = holder_of(router, port);
    if (holder == HELD_BY_OTHERS)
        return PORT_IS_TAKEN;
    int error = holder == HELD_FOR_US ? 0 : add_mapping(router, port, router->request.lease_s);
    if (error == ONLY_PERMANENT_LEASES)
        error = add_mapping(router, port, 0);
    if (!error)
        router->mapped_port = port;
    return error;
}

/* Invitations hold the port that it had, so that one comes first. */
static bool take_any_port(struct router *router, struct problem *problem)
{
    const struct mapping_request *request = &router->request;
    int first = request->outer_port ? request->outer_port : request->listening.port;
    int last = request->outer_port ? first : first + PORTS_TRIED - 1;
    int error = router->mapped_port ? take_port(router, router->mapped_port) : PORT_IS_TAKEN;
    for (int port = first; error == PORT_IS_TAKEN && port <= last && port <= UINT16_MAX; port++)
        error = take_port(router, (uint16_t)port);

    if (error == PORT_IS_TAKEN || error == NOT_AUTHORIZED)
        return problem_set(problem,
                           "The router won't forward TCP port %d: it is taken, or the router's "
                           "settings forbid it. Try another port.",
                           first);
    return !error || problem_set(problem, "The router won't forward TCP port %d (error %d, %s).",
                                 first, error, error_name(error));
}

static bool map(struct router *router, struct address *outer, struct problem *problem)
{
    if (!ask_address(router, outer, problem) || !take_any_port(router, problem))
        return false;
    outer->port = router->mapped_port;
    return true;
}

bool router_map(struct router *router, struct address *outer, struct problem *problem)
{
    if (router->is_found && map(router, outer, problem))
        return true;
    /* A router that has restarted may listen elsewhere, and this machine may have moved. */
    forget(router);
    return find(router, problem) && map(router, outer, problem);
}

bool router_unmap(struct router *router, struct problem *problem)
{
    uint16_t port = router->mapped_port;
    if (!port)
        return true;
    /* A mapping outlasts a renewal that failed, and a permanent one would stay for ever. */
    if (!router->is_found && !find(router, problem))
        return problem_set(problem, "the router may still forward TCP port %u (no answer)", port);
    enum holder holder = holder_of(router, port);
    if (holder == HELD_FOR_US || holder == HELD_BY_OTHERS)
        return true;
    int error =
        UPNP_DeletePortMapping(router->urls.controlURL, router->description.first.servicetype,
                               digits_of(port).text, "TCP", NULL);
    return !error || error == NO_SUCH_MAPPING ||
           problem_set(problem, "the router may still forward TCP port %u (error %d, %s)", port,
                       error, error_name(error));
}
