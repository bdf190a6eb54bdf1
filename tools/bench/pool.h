/*
 * Many clients of one server, on one thread. A client costs one system call for each thing
 * that it sends or is sent. An error line, a lost connection or a long silence ends the benchmark.
 */
#pragma once

#include <openssl/ssl.h>

#include "common/base/macros.h"
#include "common/base/text.h"
#include "tools/bench/browser.h"
#include "tools/bench/subject.h"

#define BENCH_GROUP "X25519"
#define BENCH_CIPHER "TLS_AES_128_GCM_SHA256"

enum link_state { LINK_CLOSED, LINK_SHAKING_HANDS, LINK_UPGRADING, LINK_OPEN };

struct client {
    struct pool *pool;
    int index;
    int fd;
    enum link_state state;
    SSL *ssl; /* NULL with the plain relay */
    SSL_SESSION
    *ticket; /* the newest that it was given, if it keeps any; outlasts the connection */
    struct responses responses; /* while it is upgrading */
    struct framer *framer;      /* of an open WebSocket */
    bool keeps_tickets;         /* and offers one when it connects */
    bool may_be_lost;
    const char *awaited; /* how the line starts that it is waiting for, or NULL */
    int64_t arrived_ns;  /* in a timed pool: when the kernel got the latest bytes, by wall_ns() */
    struct text unsent;  /* until the link is open */
    struct text unread;  /* the start of a line, or the responses */
};

struct pool {
    const struct subject *server;
    SSL_CTX *tls;
    BIO_METHOD *transport;
    int poller;
    int size;
    struct client *clients;
    int waiting; /* clients that await a line */
    int lost;
    int64_t records; /* of TLS, that were read */
    int fetches;     /* of the page, by each client before it opens its WebSocket */
    int64_t pages;   /* that came */
    bool is_timed;
    bool is_websocket;     /* at first, as the server says */
    bool expects_refusals; /* so that an error line or a failed send is no failure */
    uint8_t host;          /* see loopback_dial() */
    void (*on_line)(struct client *client, const char *line); /* may be NULL */
};

/* The pool must not move. Its clients start unconnected. */
void pool_open(struct pool *pool, const struct subject *server, int size);
void pool_close(struct pool *pool);

/* Handles whatever comes in that time. False if nothing did. */
bool pool_turn(struct pool *pool, int timeout_ms);

/* Turns until at most that many clients are waiting. */
void pool_settle(struct pool *pool, int still_waiting);

/* Only starts the handshake. A WebSocket's opening counts as the line WEBSOCKET_OPENED. */
#define WEBSOCKET_OPENED "(opened)"
void client_connect(struct client *client);

enum parting { PART_POLITELY, PART_WITH_RESET };
void client_close(struct client *client, enum parting parting);

void client_send(struct client *client, const char *lines);
PRINTF_LIKE(2, 3) void client_sendf(struct client *client, const char *format, ...);
void client_await(struct client *client, const char *line_start);

PRINTF_LIKE(2, 3) _Noreturn void client_fail(const struct client *client, const char *format, ...);

/* What follows the prefix, or NULL if the line starts otherwise. */
const char *after_prefix(const char *line, const char *prefix);

/* The clock by which the kernel stamps arrivals. */
int64_t wall_ns(void);
