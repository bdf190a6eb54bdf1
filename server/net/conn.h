/* A client's connection, once its handshake is done: whole lines in, bytes out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/tls/inbox.h"
#include "common/wire/line.h"

struct conn;

/* Called from the loop, never from inside one of the functions below. */
struct conn_handler {
    void *(*opened)(struct conn *conn, void *context); /* returns the connection's owner */
    void (*ready)(void *owner);                        /* input has come, or output has drained */
    void (*lost)(void *owner);                         /* the connection is freed after this */
};

enum inbox_result conn_take_line(struct conn *conn, char line[INBOX_BUFFER_SIZE(COMMAND_MAX_BYTES)],
                                 size_t *length);

enum urgency {
    SEND_NOW, /* at the end of this turn of the loop */
    /*
     * A player's own move, which needs no answer. That goes out at once too, unless the loop has a
     * backlog: then it waits up to 50 ms, and often shares a write with the opponent's next move.
     */
    SEND_ECHO,
    SEND_REPLY,     /* with an echo that is waiting, or else now */
    SEND_UNHURRIED, /* when there is time */
};

/* Lines always leave in order. A peer that leaves too much unread is dropped. */
void conn_send(struct conn *conn, const char *bytes, size_t length, enum urgency urgency);

/* Whether the peer is behind with its reading. `ready` is called when it has caught up. */
bool conn_is_congested(const struct conn *conn);

/* Whether it is so far behind that a few more drawings would get it dropped. */
bool conn_is_nearly_full(const struct conn *conn);

/* Whether we have stopped reading, and so wouldn't notice the peer's going without a write. */
bool conn_is_deaf(const struct conn *conn);

/* Whether we are reading, and the kernel has seen no FIN or reset that we haven't yet. */
bool conn_is_surely_open(const struct conn *conn);

/* After a send: looks for the reset that a dead peer answers with. Returns how long that takes. */
int64_t conn_expect_reset(struct conn *conn);

/* Whether a reset has come. If so, `lost` follows. */
bool conn_was_reset(struct conn *conn);

/* As the kernel measures them: the round trip, and the time since the peer was last heard. */
int32_t conn_round_trip_ms(struct conn *conn);
int64_t conn_silence_ms(const struct conn *conn);

/* The peer's address; for IPv6, its /64. */
const char *conn_origin(const struct conn *conn);

/* Sends what is queued, and closes. The owner hears no more, and must forget the connection. */
void conn_finish(struct conn *conn);
