#include "server/net/conn.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/loop/timer.h"
#include "server/net/transport.h"

enum { PROBE_MAX_MS = 1000 };

struct conn {
    struct transport *transport;
    const struct conn_handler *handler;
    void *owner; /* NULL once it has finished the connection */
};

static void on_ready(void *context)
{
    const struct conn *conn = context;
    conn->handler->ready(conn->owner);
}

static void on_closed(void *context)
{
    struct conn *conn = context;
    if (conn->owner)
        conn->handler->lost(conn->owner);
    free(conn);
}

void conn_open(struct transport *transport, const struct conn_handler *handler, void *context)
{
    static const struct transport_handler events = {
        .received = on_ready, .drained = on_ready, .closed = on_closed};
    struct conn *conn = xcalloc(1, sizeof *conn);
    *conn = (struct conn){.transport = transport, .handler = handler};
    transport_set_handler(transport, &events, conn);

    const char *refusal = transport_slot(transport)->refusal;
    if (refusal) {
        conn_send(conn, refusal, strlen(refusal), SEND_NOW);
        conn_finish(conn);
        return;
    }
    conn->owner = handler->opened(conn, context);
}

enum inbox_result conn_take_line(struct conn *conn, char line[INBOX_BUFFER_SIZE(COMMAND_MAX_BYTES)],
                                 size_t *length)
{
    if (!transport_is_open(conn->transport))
        return INBOX_EMPTY;
    enum inbox_result result =
        inbox_take(transport_inbox(conn->transport), COMMAND_MAX_BYTES, line, length);
    transport_resume(conn->transport);
    return result;
}

static enum phase phase_for(const struct conn *conn, enum urgency urgency)
{
    if (urgency == SEND_NOW)
        return PHASE_OUTPUT;
    if (urgency == SEND_REPLY)
        return transport_sends_in(conn->transport, PHASE_ECHO) ? PHASE_ECHO : PHASE_OUTPUT;
    return urgency == SEND_ECHO ? PHASE_ECHO : PHASE_BACKGROUND;
}

void conn_send(struct conn *conn, const char *bytes, size_t length, enum urgency urgency)
{
    transport_send(conn->transport, bytes, length, phase_for(conn, urgency));
}

bool conn_is_congested(const struct conn *conn)
{
    return transport_is_congested(conn->transport);
}

bool conn_is_nearly_full(const struct conn *conn)
{
    return transport_is_nearly_full(conn->transport);
}

bool conn_needs_probing(const struct conn *conn)
{
    return !transport_is_reading(conn->transport);
}

enum presence conn_presence(struct conn *conn)
{
    if (!conn_needs_probing(conn) && transport_is_established(conn->transport))
        return PEER_PRESENT;
    return transport_check_reset(conn->transport) ? PEER_GONE : PEER_UNKNOWN;
}

/* The kernel of a peer that has gone answers any data with a reset, within a round trip. */
int64_t conn_probe(struct conn *conn, const char *line)
{
    conn_send(conn, line, strlen(line), SEND_NOW);
    int64_t due_ms = now_ms() + min64(PROBE_MAX_MS, 2 * (int64_t)conn_round_trip_ms(conn) + 5);
    transport_check_reset_at(conn->transport, due_ms);
    return due_ms;
}

int32_t conn_round_trip_ms(struct conn *conn)
{
    return transport_round_trip_ms(conn->transport);
}

int64_t conn_silence_ms(const struct conn *conn)
{
    return transport_silence_ms(conn->transport);
}

const char *conn_origin(const struct conn *conn)
{
    return slot_origin(transport_slot(conn->transport));
}

void conn_finish(struct conn *conn)
{
    conn->owner = NULL;
    transport_finish(conn->transport);
}
