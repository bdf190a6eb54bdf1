/* Who is let in: the limits on connections, in all and from one origin. */
#pragma once

#include <openssl/ssl.h>
#include <stdint.h>

#include "server/net/conn.h"
#include "server/net/origin.h"

struct crowd;

struct gate {
    SSL_CTX *tls;           /* for new connections; the old keep theirs */
    int64_t max_clients;    /* 0 for no limit */
    int64_t max_per_origin; /* likewise */
    const struct conn_handler *handler;
    void *context;

    int64_t admitted;
    int64_t being_refused;
    struct crowd *crowds; /* a table, by origin */
    struct conn *conns;   /* a list of them all */
};

/* A connection's place in the counts. */
struct pass {
    struct crowd *crowd; /* NULL if it is refused */
    const char *refusal; /* the line that says why */
};

/* False if there isn't even room to tell the client why not. */
bool gate_enter(struct gate *gate, const struct origin *origin, struct pass *pass);
void gate_leave(struct gate *gate, const struct pass *pass);
const char *pass_origin(const struct pass *pass);

/* Raises the descriptor limit as far as it goes, and says how many clients that leaves room for. */
int64_t gate_capacity(void);

/* These two are in conn.c. The first takes over the socket. */
void conn_accept(struct gate *gate, int fd, const struct origin *origin);

/* Drops the connections that are still shaking hands or, with `all`, every one. */
void conn_drop_waiting(struct gate *gate, bool all);
