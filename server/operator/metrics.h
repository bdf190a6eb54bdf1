/* --metrics: the server's counts in Prometheus's text format, over plain HTTP. */
#pragma once

#include "common/wire/address.h"
#include "server/core/server.h"

struct metrics;

/* *port gets the port that was bound. */
struct metrics *metrics_open(const struct server *server, const struct address *address,
                             uint16_t *port, struct problem *problem);
void metrics_close(struct metrics *metrics);
