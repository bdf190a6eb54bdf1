/* The sockets that clients connect to. */
#pragma once

#include "common/base/problem.h"
#include "common/wire/address.h"
#include "server/net/gate.h"

struct listener;

/* A NULL host is every address, IPv4 and IPv6. *bound gets the numeric address and the real port.
 */
struct listener *listener_open(struct gate *gate, const char *host, uint16_t port,
                               struct address *bound, struct problem *problem);
void listener_close(struct listener *listener);
