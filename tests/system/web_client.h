/* What a browser does on the wire, step by step. Patterns are those of text_matches(). */
#pragma once

#include "tests/support/frame.h"
#include "tests/support/server.h"

/* The name that it asks for, in the handshake and with TLS in Host. It is never looked up. */
#define WEB_HOST "club.example.org"

enum web_scheme { HTTP, HTTPS };

struct web_client;

/* `source` is an address such as 127.0.0.2, or NULL. */
struct web_client *web_connect(struct server *server, enum web_scheme scheme, const char *source);

void web_send_bytes(struct web_client *client, const void *bytes, size_t length);
void web_send(struct web_client *client, const char *bytes);

/* `headers` are whole lines, and may be empty. */
const char *web_request(const struct web_client *client, const char *path, const char *headers);

/* The head and the body. */
const char *web_read_response(struct web_client *client);
const char *web_get(struct web_client *client, const char *path, const char *headers);

#define WEB_UPGRADE                                                                                \
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"                   \
    "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"

/* Asks for /ws, insists on getting it, and returns the client. */
struct web_client *web_upgrade(struct web_client *client, const char *headers);

/* Connects, upgrades, and reads the greeting. */
struct web_client *web_join(struct server *server, enum web_scheme scheme);

void web_send_frame(struct web_client *client, int first_byte, const void *payload, size_t length);
void web_say(struct web_client *client, const char *message);

/* The next frame, pings included, which this doesn't answer. */
struct frame web_read_frame(struct web_client *client);

/* These answer pings and skip `#` lines. A close frame reads as the line "close CODE". */
const char *web_read_line(struct web_client *client);
const char *web_skip_to(struct web_client *client, const char *pattern);

/* Sends a command, and returns its reply. */
const char *web_ask(struct web_client *client, const char *command);

/* Returns whatever came before the server closed. */
const char *web_read_to_end(struct web_client *client);

/* Closes its half, with no close frame. */
void web_fin(struct web_client *client);
