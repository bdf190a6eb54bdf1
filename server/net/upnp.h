/* Asking the router, by UPnP, to forward a TCP port. The calls block for seconds, on any one
 * thread. */
#pragma once

#include "common/base/problem.h"
#include "common/wire/address.h"

struct mapping_request {
    struct address listening; /* numeric; it may stand for every address */
    uint16_t outer_port;      /* or 0, for the same port or else one soon after it */
    int lease_s;
};

struct router;

struct router *router_new(const struct mapping_request *request);

/* Finds the router if need be, and makes or renews the mapping. `outer` is its public end. */
bool router_map(struct router *router, struct address *outer, struct problem *problem);

/* Removes the mapping, if we made one. */
bool router_unmap(struct router *router, struct problem *problem);
void router_free(struct router *router);

/* Whether players could reach a router that gives this as its outer address. */
bool check_outer_address(const char *reported, struct problem *problem);
