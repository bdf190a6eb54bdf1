/* The game's port: listens, applies the limits, and hands each client over as a connection. */
#pragma once

#include <openssl/ssl.h>

#include "common/base/problem.h"
#include "common/wire/address.h"
#include "server/net/admission.h"
#include "server/net/conn.h"

struct service;

struct service_settings {
    const char *host; /* NULL for every address */
    uint16_t port;
    int64_t max_clients;    /* 0 for no limit */
    int64_t max_per_origin; /* likewise */
    struct proxies proxies;
    /* Takes over each client that speaks HTTP. With NULL, the port has the line protocol alone. */
    void (*serve_http)(struct service *service, struct transport *transport, void *context);
    void *http_context;
};

/* *bound gets the numeric address and real port. Call both setters before the loop turns. */
struct service *service_open(const struct service_settings *settings, struct address *bound,
                             struct problem *problem);
void service_set_handler(struct service *service, const struct conn_handler *handler,
                         void *context);

/* For new connections; the old keep theirs. The context stays the caller's. */
void service_set_tls(struct service *service, SSL_CTX *tls);

/* Takes back a client of serve_http, which has just been told that its upgrade succeeded. */
void service_open_websocket(struct service *service, struct transport *transport,
                            const struct origin *client);

/* Closes the port, and drops the clients that the handler hasn't yet heard of. */
void service_stop_accepting(struct service *service);

/* They are gone after the loop's next turn. */
void service_drop_all(struct service *service);
bool service_has_clients(const struct service *service);

/* Takes NULL, or a service that has stopped accepting and has no clients. */
void service_free(struct service *service);
