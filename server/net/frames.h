/* A WebSocket's frames (RFC 6455) to and from lines. It has no socket and no clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/tls/backlog.h"

enum {
    MESSAGE_MAX_BYTES = 64 * 1024,
    /* Pings, pongs and fragments cost work that no command is charged for. */
    SPARE_FRAMES_MAX = 1000,
};

enum close_code {
    CLOSE_NORMAL = 1000,
    CLOSE_PROTOCOL_ERROR = 1002,
    CLOSE_NOT_TEXT = 1003,
    CLOSE_NOT_UTF8 = 1007,
    CLOSE_FLOOD = 1008,
    CLOSE_TOO_BIG = 1009,
};

struct frames_handler {
    void (*write)(void *context, const void *bytes, size_t length);
    void (*pong)(void *context, uint32_t number); /* the number that frames_send_ping() was given */
};

struct frames;

struct frames *frames_new(const struct frames_handler *handler, void *context);
void frames_free(struct frames *frames);

/*
 * Takes all of `wire`, and adds each whole message to `lines`, ending in an LF. Answers pings and
 * closes by itself. Returns false once a close has been written, after which nothing else is.
 */
bool frames_read(struct frames *frames, struct backlog *wire, struct backlog *lines);

/* Allows the peer SPARE_FRAMES_MAX again. */
void frames_renew_allowance(struct frames *frames);

void frames_send_text(struct frames *frames, const char *bytes, size_t length);
void frames_send_ping(struct frames *frames, uint32_t number);
void frames_send_close(struct frames *frames, enum close_code code);
