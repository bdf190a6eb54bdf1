/* In place of server/net/conn.c: a connection is two buffers. */
#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/commands/reader.h"
#include "tests/fake/world.h"

struct conn *fake_conn_open(struct server *server, const char *origin)
{
    struct conn *conn = xcalloc(1, sizeof *conn);
    *conn = (struct conn){.origin = origin};
    conn->owner = conn; /* anything but NULL, for the greeting */
    conn->owner = SESSION_HANDLER.opened(conn, server);
    return conn;
}

static void tell_owner(struct conn *conn)
{
    if (conn->owner)
        SESSION_HANDLER.ready(conn->owner);
}

void fake_conn_write(struct conn *conn, const void *bytes, size_t length)
{
    if (conn->inbox.end == INPUT_OPEN)
        backlog_add(&conn->inbox.bytes, bytes, length);
    tell_owner(conn);
}

void fake_conn_end_input(struct conn *conn, enum input_end end)
{
    if (conn->inbox.end == INPUT_OPEN)
        conn->inbox.end = end;
    tell_owner(conn);
}

void fake_conn_set_congested(struct conn *conn, bool congested)
{
    conn->is_congested = congested;
    tell_owner(conn);
}

void fake_conn_drop(struct conn *conn)
{
    if (conn->owner)
        SESSION_HANDLER.lost(conn->owner);
    conn->owner = NULL;
}

void fake_conn_free(struct conn *conn)
{
    fake_conn_drop(conn);
    backlog_free(&conn->inbox.bytes);
    text_free(&conn->output);
    free(conn);
}

char *fake_conn_read(struct conn *conn)
{
    if (conn->output_taken == conn->output.length) {
        text_clear(&conn->output);
        conn->output_taken = 0;
        return NULL;
    }
    char *line = conn->output.bytes + conn->output_taken;
    char *end = strchr(line, '\n');
    assert(end);
    *end = '\0';
    conn->output_taken += (size_t)(end - line) + 1;
    return line;
}

enum inbox_result conn_take_line(struct conn *conn, char line[INBOX_BUFFER_SIZE(COMMAND_MAX_BYTES)],
                                 size_t *length)
{
    assert(conn->owner);
    return inbox_take(&conn->inbox, COMMAND_MAX_BYTES, line, length);
}

void conn_send(struct conn *conn, const char *bytes, size_t length, enum urgency urgency)
{
    (void)urgency;
    assert(conn->owner && length > 0 && bytes[length - 1] == '\n' && !memchr(bytes, 0, length));
    text_add_bytes(&conn->output, bytes, length);
}

bool conn_is_congested(const struct conn *conn)
{
    return conn->is_congested;
}

bool conn_is_far_behind(const struct conn *conn)
{
    return conn->is_congested && !conn->is_only_a_little_behind;
}

bool conn_is_nearly_full(const struct conn *conn)
{
    return conn_is_far_behind(conn);
}

bool conn_needs_probing(const struct conn *conn)
{
    return conn->inbox.end != INPUT_OPEN;
}

enum presence conn_presence(struct conn *conn)
{
    return conn_needs_probing(conn) ? PEER_UNKNOWN : PEER_PRESENT;
}

int64_t conn_probe(struct conn *conn, const char *line)
{
    conn_send(conn, line, strlen(line), SEND_NOW);
    return now_ms() + 2 * (int64_t)conn->round_trip_ms + 5;
}

int32_t conn_round_trip_ms(struct conn *conn)
{
    return conn->round_trip_ms;
}

int64_t conn_silence_ms(const struct conn *conn)
{
    (void)conn;
    return 0;
}

bool conn_is_confidential(const struct conn *conn)
{
    (void)conn;
    return true;
}

const char *conn_origin(const struct conn *conn)
{
    return conn->origin;
}

void conn_finish(struct conn *conn)
{
    assert(conn->owner);
    conn->owner = NULL;
}
