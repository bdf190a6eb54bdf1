/* A client's connection as the rest of the server sees it: lines in, lines out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/tls/inbox.h"
#include "common/wire/line.h"

struct conn;
struct transport;

/* Called from the loop, never from inside one of the functions below. */
struct conn_handler {
    void *(*opened)(struct conn *conn,
                    void *context); /* returns its owner, or NULL if it finished it */
    void (*ready)(void *owner);     /* input has come, or output has drained */
    void (*lost)(void *owner);      /* the connection is freed after this */
};

enum framing { FRAMING_LINES, FRAMING_WEBSOCKET };

/* For the service alone. A connection frees itself when its transport closes. */
void conn_open(struct transport *transport, enum framing framing, bool is_confidential,
               const struct conn_handler *handler, void *context);

enum inbox_result conn_take_line(struct conn *conn, char line[INBOX_BUFFER_SIZE(COMMAND_MAX_BYTES)],
                                 size_t *length);

enum urgency {
    SEND_NOW, /* at the end of this turn of the loop */
    /*
     * A player's own move, which needs no answer. That goes out at once too, unless moves are
     * coming in a rush: then it waits up to 50 ms, and often shares a write with the opponent's
     * next move.
     */
    SEND_ECHO,
    SEND_REPLY,     /* with an echo that is waiting, or else now */
    SEND_UNHURRIED, /* when there is time */
};

/* Lines always leave in order. A peer that leaves too much unread is dropped. */
void conn_send(struct conn *conn, const char *bytes, size_t length, enum urgency urgency);

/* Whether the peer is behind with its reading. `ready` is called when it has caught up. */
bool conn_is_congested(const struct conn *conn);

/* Whether it is further behind than others can make it, and its own commands should wait. */
bool conn_is_far_behind(const struct conn *conn);

/* Whether it is so far behind that a few more drawings would get it dropped. */
bool conn_is_nearly_full(const struct conn *conn);

/*
 * Whether the peer could leave unnoticed, as a script can once it has ended its input. Only a probe
 * then shows that it has gone. This is cheap.
 */
bool conn_needs_probing(const struct conn *conn);

enum presence {
    PEER_PRESENT,
    PEER_UNKNOWN, /* a probe would tell; once its answer is due, this means that it passed */
    PEER_GONE,    /* `lost` follows */
};

/* As of this instant, which may cost a system call. */
enum presence conn_presence(struct conn *conn);

/* Sends a line, with its LF, that the peer may ignore. Returns the time when the answer is due. */
int64_t conn_probe(struct conn *conn, const char *line);

/* The link's round trip, and the time since the peer was last heard. */
int32_t conn_round_trip_ms(struct conn *conn);
int64_t conn_silence_ms(const struct conn *conn);

/* Whether nobody on the way can read it: it has TLS, to this server or to a trusted proxy. */
bool conn_is_confidential(const struct conn *conn);

/* The client's address, also behind a trusted proxy; for IPv6, its /64. */
const char *conn_origin(const struct conn *conn);

/* Sends what is queued, and closes. The owner hears no more, and must forget the connection. */
void conn_finish(struct conn *conn);
