/* A client's side of WebSocket frames, written apart from the server's so that each checks the
 * other. */
#pragma once

#include "common/base/text.h"

/* A frame's first byte. */
enum {
    FRAME_FINAL = 0x80,
    FRAME_NEXT_PART = 0x00,
    FRAME_FIRST_PART = 0x01,
    FRAME_LAST_PART = 0x80,
    FRAME_TEXT = 0x81,
    FRAME_BINARY = 0x82,
    FRAME_CLOSE = 0x88,
    FRAME_PING = 0x89,
    FRAME_PONG = 0x8a,
};

struct frame {
    int first_byte;
    const char *payload; /* lasts until the test ends, and is followed by a NUL */
    size_t length;
};

/* Masked, as a client's must be. */
void frame_write(struct text *out, int first_byte, const void *payload, size_t length);

/* Reads a server's frame, and returns its size; 0 if it isn't all there. */
size_t frame_read(const char *bytes, size_t length, struct frame *frame);

/* "text PAYLOAD", "ping PAYLOAD", "pong PAYLOAD", "close CODE" or "close". */
const char *frame_describe(const struct frame *frame);
