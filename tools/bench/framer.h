/* One end of an open WebSocket, by wslay, for the relay and for the clients. It has no socket. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum framer_end { FRAMER_CLIENT, FRAMER_SERVER };

struct framer_handler {
    void (*write)(void *context, const char *bytes, size_t length); /* whole frames */
    void (*message)(void *context, const char *bytes, size_t length);
};

struct framer;

struct framer *framer_new(enum framer_end end, const struct framer_handler *handler, void *context);
void framer_free(struct framer *framer); /* takes NULL too */

/* Answers pings by itself. False once the WebSocket is closed or broken. */
bool framer_read(struct framer *framer, const char *bytes, size_t length);

/* One text message, in one write. */
void framer_send(struct framer *framer, const char *bytes, size_t length);
