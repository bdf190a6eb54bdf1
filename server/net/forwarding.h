/*
 * Keeps the router forwarding our port, from a thread of its own, for as long as the server runs.
 */
#pragma once

#include "server/net/upnp.h"

struct forwarding;

/*
 * Called with the first outcome, and whenever it changes. `outer` is where players on the internet
 * find the server. If it is NULL, `reason` says why, in whole sentences, and trying goes on.
 */
typedef void forwarding_handler(void *context, const struct address *outer, const char *reason);

struct forwarding *forwarding_start(const struct mapping_request *request,
                                    forwarding_handler *changed, void *context);

/* Turns the loop until the mapping is removed. The handler isn't called again. */
void forwarding_stop(struct forwarding *forwarding);
