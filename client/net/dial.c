#include "client/net/dial.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/base/background.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/platform/descriptors.h"
#include "common/platform/tcp.h"

enum { LAST_ADDRESS_MS = 10000, OTHER_ADDRESS_MS = 3000 };

/* These are for `pipe`, which can't slip in a ping. */
enum { KEEPALIVE_IDLE_S = 10, KEEPALIVE_INTERVAL_S = 5, KEEPALIVE_PROBES = 3 };

struct lookup {
    struct address address;
    struct addrinfo *found;
    int error;
};

struct dial {
    struct event_base *base;
    dial_handler *handler;
    void *context;
    struct background *looking;
    struct addrinfo *found;
    const struct addrinfo *next;
    struct event *connecting; /* owns its socket */
    int error;
};

static void look_up(void *work)
{
    struct lookup *lookup = work;
    char port[sizeof "65535"];
    snprintf(port, sizeof port, "%u", lookup->address.port);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    lookup->error = getaddrinfo(lookup->address.host, port, &hints, &lookup->found);
}

static void free_lookup(void *work)
{
    struct lookup *lookup = work;
    if (lookup->found)
        freeaddrinfo(lookup->found);
    free(lookup);
}

void dial_cancel(struct dial *dial)
{
    if (dial->looking)
        background_abandon(dial->looking);
    if (dial->connecting) {
        int fd = event_get_fd(dial->connecting);
        event_free(dial->connecting);
        close(fd);
    }
    if (dial->found)
        freeaddrinfo(dial->found);
    free(dial);
}

static void finish(struct dial *dial, int fd, const char *failure)
{
    dial_handler *handler = dial->handler;
    void *context = dial->context;
    dial_cancel(dial);
    handler(context, fd, failure);
}

static void try_next(struct dial *dial);

static void on_connected(evutil_socket_t fd, short what, void *context)
{
    struct dial *dial = context;
    event_free(dial->connecting);
    dial->connecting = NULL;
    dial->error = ETIMEDOUT;
    if (what & EV_WRITE)
        getsockopt(fd, SOL_SOCKET, SO_ERROR, &dial->error, &(socklen_t){sizeof dial->error});
    if (dial->error) {
        close(fd);
        try_next(dial);
        return;
    }
    tcp_keep_alive(fd, KEEPALIVE_IDLE_S, KEEPALIVE_INTERVAL_S, KEEPALIVE_PROBES);
    finish(dial, fd, NULL);
}

static void try_next(struct dial *dial)
{
    while (dial->next) {
        const struct addrinfo *address = dial->next;
        dial->next = address->ai_next;
        int fd = socket_open(address->ai_family);
        if (fd >= 0 &&
            (connect(fd, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS)) {
            struct timeval limit = timeval_from_ms(dial->next ? OTHER_ADDRESS_MS : LAST_ADDRESS_MS);
            dial->connecting = must_have(event_new(dial->base, fd, EV_WRITE, on_connected, dial));
            event_add(dial->connecting, &limit);
            return;
        }
        /* An answer from the host says more than a kind of address that we lack. */
        if (!dial->error)
            dial->error = errno;
        if (fd >= 0)
            close(fd);
    }
    finish(dial, -1, strerror(dial->error));
}

static void on_found(void *context, void *work)
{
    struct dial *dial = context;
    struct lookup *lookup = work;
    dial->looking = NULL;
    dial->next = dial->found = lookup->found;
    lookup->found = NULL;
    if (lookup->error)
        finish(dial, -1, gai_strerror(lookup->error));
    else
        try_next(dial);
}

struct dial *dial_start(struct event_base *base, const struct address *address,
                        dial_handler *handler, void *context)
{
    static const struct background_task task = {
        .run = look_up, .done = on_found, .release = free_lookup};
    struct lookup *lookup = xcalloc(1, sizeof *lookup);
    lookup->address = *address;
    struct dial *dial = xcalloc(1, sizeof *dial);
    *dial = (struct dial){.base = base, .handler = handler, .context = context};
    dial->looking = background_start(base, &task, lookup, dial);
    return dial;
}
