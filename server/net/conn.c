#include "server/net/conn.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/loop/timer.h"
#include "server/net/transport.h"
#include "server/net/websocket.h"

enum { PROBE_MAX_MS = 1000 };

struct conn {
    struct transport *transport;
    struct websocket *websocket; /* NULL if the lines are the bytes themselves */
    bool is_confidential;
    const struct conn_handler *handler;
    void *owner; /* NULL once it has finished the connection */
};

static void on_ready(void *context)
{
    const struct conn *conn = context;
    if (conn->owner)
        conn->handler->ready(conn->owner);
}

static void on_closed(void *context)
{
    struct conn *conn = context;
    if (conn->owner)
        conn->handler->lost(conn->owner);
    free(conn);
}

static void refuse_entry(struct conn *conn, const char *why)
{
    char *line = xasprintf("bye busy %s\n", why);
    conn_send(conn, line, strlen(line), SEND_NOW);
    conn_finish(conn);
    free(line);
}

void conn_open(struct transport *transport, enum framing framing, bool is_confidential,
               const struct conn_handler *handler, void *context)
{
    static const struct transport_handler events = {
        .received = on_ready, .drained = on_ready, .closed = on_closed};
    struct conn *conn = xcalloc(1, sizeof *conn);
    *conn = (struct conn){
        .transport = transport, .is_confidential = is_confidential, .handler = handler};
    if (framing == FRAMING_WEBSOCKET)
        conn->websocket = websocket_open(transport, &events, conn);
    else
        transport_set_handler(transport, &events, conn);

    const char *refusal = transport_slot(transport)->refusal;
    if (refusal)
        refuse_entry(conn, refusal);
    else
        conn->owner = handler->opened(conn, context);
    transport_redeliver(transport);
}

enum inbox_result conn_take_line(struct conn *conn, char line[INBOX_BUFFER_SIZE(COMMAND_MAX_BYTES)],
                                 size_t *length)
{
    if (!conn->websocket && !transport_is_open(conn->transport))
        return INBOX_EMPTY;
    struct inbox *inbox =
        conn->websocket ? websocket_inbox(conn->websocket) : transport_inbox(conn->transport);
    enum inbox_result result = inbox_take(inbox, COMMAND_MAX_BYTES, line, length);
    transport_pace(conn->transport, inbox);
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
    if (conn->websocket)
        websocket_send(conn->websocket, bytes, length, phase_for(conn, urgency));
    else
        transport_send(conn->transport, bytes, length, phase_for(conn, urgency));
}

bool conn_is_congested(const struct conn *conn)
{
    return transport_is_congested(conn->transport);
}

bool conn_is_far_behind(const struct conn *conn)
{
    return transport_is_far_behind(conn->transport);
}

bool conn_is_nearly_full(const struct conn *conn)
{
    return transport_is_nearly_full(conn->transport);
}

bool conn_needs_probing(const struct conn *conn)
{
    return !transport_is_reading(conn->transport);
}

static bool is_late(const struct conn *conn)
{
    return conn->websocket && websocket_is_late(conn->websocket);
}

enum presence conn_presence(struct conn *conn)
{
    if (conn->websocket && !websocket_check_deadline(conn->websocket))
        return PEER_GONE;
    if (!conn_needs_probing(conn) && !is_late(conn) && transport_is_established(conn->transport))
        return PEER_PRESENT;
    return transport_check_reset(conn->transport) ? PEER_GONE : PEER_UNKNOWN;
}

int64_t conn_probe(struct conn *conn, const char *line)
{
    conn_send(conn, line, strlen(line), SEND_NOW);
    if (is_late(conn) && !conn_needs_probing(conn))
        return websocket_set_deadline(conn->websocket);
    /* The kernel of a peer that has gone answers any data with a reset, within a round trip. */
    int64_t due_ms = now_ms() + min64(PROBE_MAX_MS, 2 * (int64_t)conn_round_trip_ms(conn) + 5);
    transport_check_reset_at(conn->transport, due_ms);
    return due_ms;
}

int32_t conn_round_trip_ms(struct conn *conn)
{
    return conn->websocket ? websocket_round_trip_ms(conn->websocket)
                           : transport_round_trip_ms(conn->transport);
}

int64_t conn_silence_ms(const struct conn *conn)
{
    return conn->websocket ? websocket_silence_ms(conn->websocket)
                           : transport_silence_ms(conn->transport);
}

bool conn_is_confidential(const struct conn *conn)
{
    return conn->is_confidential;
}

const char *conn_origin(const struct conn *conn)
{
    return slot_origin(transport_slot(conn->transport));
}

void conn_finish(struct conn *conn)
{
    conn->owner = NULL;
    if (conn->websocket)
        websocket_finish(conn->websocket);
    else
        transport_finish(conn->transport);
}
