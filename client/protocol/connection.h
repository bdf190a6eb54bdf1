/* The protocol over a lasting link: it carries the lines both ways, and keeps the retry timer. */
#pragma once

#include "client/net/link.h"
#include "client/protocol/protocol.h"

/* Each gets the protocol's context. */
struct connection_handlers {
    /* After each line, and before the commands that it caused are sent. */
    void (*changed)(void *context);

    /* As the link's. The owner decides whether the model's connection is now down, or has ended. */
    void (*lost)(void *context, const struct link_loss *loss);
    void (*first_use)(void *context, const struct pin *key);
};

struct connection {
    struct protocol protocol;
    struct link *link;
    struct event *retry;
    struct link_handlers link_handlers;
    const struct connection_handlers *handlers;
};

/* The protocol must be set up already, and the connection must not move from now on. */
void connection_open(struct connection *connection, struct event_base *base,
                     const struct target *target, const struct connection_handlers *handlers);
void connection_close(struct connection *connection);

/* Sends the commands that were given outside the handlers. Call it before the loop sleeps. */
void connection_flush(struct connection *connection);
