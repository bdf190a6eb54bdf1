#include "client/protocol/connection.h"

#include <string.h>

#include "client/base/loop.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/platform/libc.h"

void connection_flush(struct connection *connection)
{
    struct text *outbox = &connection->protocol.outbox;
    if (outbox->length > 0) {
        link_send_bytes(connection->link, outbox->bytes, outbox->length);
        wipe(outbox->bytes, outbox->length); /* it may have held a password */
    }
    text_clear(outbox);
}

static void after_change(struct connection *connection)
{
    connection->handlers->changed(connection->protocol.context);
    connection_flush(connection);
    int64_t deadline_ms = protocol_deadline(&connection->protocol);
    if (deadline_ms != NEVER)
        timer_set(connection->retry, deadline_ms - monotonic_ms());
}

static void on_line(void *context, char *line)
{
    struct connection *connection = context;
    protocol_read(&connection->protocol, line, monotonic_ms());
    after_change(connection);
}

static void on_retry(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct connection *connection = context;
    protocol_tick(&connection->protocol, monotonic_ms());
    after_change(connection);
}

static void on_lost(void *context, const struct link_loss *loss)
{
    struct connection *connection = context;
    protocol_disconnected(&connection->protocol);
    connection->handlers->lost(connection->protocol.context, loss);
}

static void on_first_use(void *context, const struct pin *key)
{
    struct connection *connection = context;
    connection->handlers->first_use(connection->protocol.context, key);
}

void connection_open(struct connection *connection, struct event_base *base,
                     const struct target *target, const struct connection_handlers *handlers)
{
    connection->protocol.model->connection = CONNECTION_STARTING;
    connection->handlers = handlers;
    connection->link_handlers = (struct link_handlers){
        .line = on_line, .lost = on_lost, .first_use = handlers->first_use ? on_first_use : NULL};
    connection->retry = must_have(evtimer_new(base, on_retry, connection));
    connection->link =
        link_open(base, target, LINK_LASTING, &connection->link_handlers, connection);
}

void connection_close(struct connection *connection)
{
    link_free(connection->link);
    event_free(connection->retry);
    protocol_free(&connection->protocol);
}
