/*
 * A client that a test drives line by line. Patterns are those of text_matches(). Reading skips `#`
 * lines, and a failure shows the conversation so far and the server's log.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/macros.h"
#include "tests/support/server.h"

struct peer;

/* Connects and reads the greeting. */
struct peer *peer_connect(struct server *server);

/* Connects, and takes the name. */
struct peer *peer_named(struct server *server, const char *name);

/*
 * Only shakes hands; NULL if the server won't. `source` is an address such as 127.0.0.2, or NULL.
 */
struct peer *peer_open(struct server *server, const char *source);

/* A bare TCP connection, closed when the test ends. */
int tcp_connect(const struct server *server, const char *source);

/* Adds the LF. */
PRINTF_LIKE(2, 3) void peer_send(struct peer *peer, const char *line, ...);
void peer_send_bytes(struct peer *peer, const void *bytes, size_t length);

/*
 * Sends without ever reading. False if the connection broke, or took nothing for `stall_ms`; after
 * a stall, only the same bytes may be sent next.
 */
bool peer_push(struct peer *peer, const void *bytes, size_t length, int stall_ms);

/* The next line; NULL once the server has closed. */
const char *peer_read(struct peer *peer);

/* The next line if it has come already, or else NULL. */
const char *peer_read_if_any(struct peer *peer);

/* These return the line that matched. peer_expect() allows none before it. */
PRINTF_LIKE(2, 3) const char *peer_expect(struct peer *peer, const char *pattern, ...);
PRINTF_LIKE(2, 3) const char *peer_skip_to(struct peer *peer, const char *pattern, ...);

/* Like peer_skip_to(), for a pattern that may match a `#` line. */
const char *peer_skip_to_comment(struct peer *peer, const char *pattern);

/* Sends a command, skips to its reply, and returns it. peer_ok() insists on `ok`. */
PRINTF_LIKE(2, 3) const char *peer_ask(struct peer *peer, const char *command, ...);
PRINTF_LIKE(2, 3) const char *peer_ok(struct peer *peer, const char *command, ...);

/* Likewise, and insists on `err CODE`. */
PRINTF_LIKE(3, 4)
const char *peer_refused(struct peer *peer, const char *code, const char *command, ...);

/* The value of `key=` in the latest line that had such a field. */
const char *peer_field(struct peer *peer, const char *key);

/* Shows by a round trip that no line is on its way. */
void peer_expect_nothing(struct peer *peer);
void peer_expect_closed(struct peer *peer);

/* All that was sent (`> `) and read (`< `), with the `#` lines. */
const char *peer_transcript(const struct peer *peer);

/* Two ways to end the input and go on reading, and two to vanish: as a killed program, by RST. */
void peer_close_notify(struct peer *peer);
void peer_fin(struct peer *peer);
void peer_drop(struct peer *peer);
void peer_reset(struct peer *peer);
