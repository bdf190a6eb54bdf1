/*
 * A verified connection to a server, as lines in and lines out. It notices when the server has
 * gone or has stopped reading, and a lasting link then connects again with back-off.
 */
#pragma once

#include <event2/event.h>

#include "client/base/target.h"
#include "common/base/macros.h"

/* A silent link is pinged, and given up if that gets no answer: within 30 s in all. */
enum { LINK_QUIET_MS = 10000, LINK_ANSWER_MS = 15000 };

struct link_loss {
    bool is_final;   /* or else the link tries again by itself, after retry_ms */
    bool is_orderly; /* the server closed it, after everything it sent */
    int64_t retry_ms;
    int64_t down_ms; /* since the link was last open */
    struct problem why;
};

/* Handlers run from the loop, and may call anything here but link_free(). */
struct link_handlers {
    /* Optional. The server is verified and lines may be sent: at first, and on reconnecting. */
    void (*opened)(void *context);

    /* Without its end, and free to be split in place. Not yet safe for a terminal. */
    void (*line)(void *context, char *line);

    /* A first attempt that fails is final. So are a failed check, and a `bye` that means it. */
    void (*lost)(void *context, const struct link_loss *loss);

    /* Optional. Ask about this key, then call link_answer(). By default, trust_ask() does. */
    void (*first_use)(void *context, const struct pin *key);

    /* Optional. Everything that was sent has left. */
    void (*drained)(void *context);
};

enum link_kind {
    LINK_LASTING, /* its pings need answers, so don't hold them up with `wait` or `queue` */
    LINK_ONCE,    /* sends no pings, so TCP's acknowledgements must do; never reconnects */
};

struct link;

/* Copies the target, and borrows the handlers. */
struct link *link_open(struct event_base *base, const struct target *target, enum link_kind kind,
                       const struct link_handlers *handlers, void *context);
void link_free(struct link *link);

bool link_is_open(const struct link *link);
void link_answer(struct link *link, bool trusted);

/* Sends one line, and adds its end. Whatever is sent while the link is down is dropped. */
PRINTF_LIKE(2, 3) void link_send(struct link *link, const char *format, ...);
void link_send_bytes(struct link *link, const char *bytes, size_t length);

/* Follows what was sent with close_notify. Lines still come, until a final loss. */
void link_finish(struct link *link);
