#include "server/net/conn.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/tls/stream.h"
#include "server/loop/later.h"
#include "server/loop/log.h"
#include "server/loop/loop.h"
#include "server/loop/timer.h"
#include "server/net/gate.h"

enum {
    INBOX_PAUSE_BYTES = 64 * 1024,
    OUTBOX_CONGESTED_BYTES = 16 * 1024,
    OUTBOX_MAX_BYTES = 128 * 1024,

    HANDSHAKE_MS = 10000,
    DRAIN_MS = 30000,
    LINGER_MS = 2000,
    RESET_WAIT_MAX_MS = 1000,
    ROUND_TRIP_FRESH_MS = 2000,
};

enum conn_state {
    CONN_HANDSHAKE,
    CONN_OPEN,
    CONN_DRAINING,  /* the owner has finished; the outbox is not yet empty */
    CONN_LINGERING, /* closing with input unread would reset the peer, and lose it our last lines */
    CONN_BROKEN,    /* to be freed at the end of this turn */
};

struct conn {
    struct stream stream;
    struct event *readable;
    struct event *writable; /* only while the socket is full */
    void *owner;            /* only while the owner wants to hear of it */
    struct later work;
    enum conn_state state;
    bool reading;
    int fd;
    int32_t round_trip_ms;
    int64_t round_trip_stale_ms;
    struct timer timer;
    struct gate *gate;
    struct pass pass;
    struct conn *prev, *next;
};

static void conn_free(struct conn *conn)
{
    if (conn->owner)
        conn->gate->handler->lost(conn->owner);
    later_cancel(&conn->work);
    timer_stop(&conn->timer);
    event_free(conn->readable);
    if (conn->writable)
        event_free(conn->writable);
    stream_close(&conn->stream);
    close(conn->fd);
    gate_leave(conn->gate, &conn->pass);
    DL_DELETE(conn->gate->conns, conn);
    free(conn);
}

static void set_reading(struct conn *conn, bool reading)
{
    if (reading && !conn->reading)
        event_add(conn->readable, NULL);
    else if (!reading && conn->reading)
        event_del(conn->readable);
    conn->reading = reading;
}

static void break_off(struct conn *conn, const char *why)
{
    log_debug("closed %s: %s", conn_origin(conn), why);
    conn->state = CONN_BROKEN;
    later_schedule(&conn->work, PHASE_OUTPUT);
}

static void on_writable(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct conn *conn = context;
    event_free(conn->writable);
    conn->writable = NULL;
    later_schedule(&conn->work, PHASE_OUTPUT);
}

static void await_room(struct conn *conn)
{
    if (conn->writable)
        return;
    conn->writable = must_have(event_new(loop_base(), conn->fd, EV_WRITE, on_writable, conn));
    event_add(conn->writable, NULL);
}

static void linger(struct conn *conn)
{
    conn->state = CONN_LINGERING;
    shutdown(conn->fd, SHUT_WR);
    set_reading(conn, true);
    timer_set(&conn->timer, now_ms() + LINGER_MS);
}

static void discard_input(struct conn *conn)
{
    char ignored[16384];
    ssize_t length = read(conn->fd, ignored, sizeof ignored);
    if (length == 0 || (length < 0 && errno != EAGAIN))
        conn_free(conn);
}

static void fill(struct conn *conn)
{
    const struct inbox *inbox = &conn->stream.inbox;
    if (stream_fill(&conn->stream) == STREAM_FAILED) {
        break_off(conn, stream_failure());
        return;
    }
    if (inbox->end != INPUT_OPEN || evbuffer_get_length(inbox->bytes) >= INBOX_PAUSE_BYTES)
        set_reading(conn, false);
    conn->gate->handler->ready(conn->owner);
}

static void flush(struct conn *conn)
{
    bool was_congested = conn_is_congested(conn);
    enum stream_status status = conn->writable ? STREAM_WANTS_WRITE : stream_flush(&conn->stream);
    if (status == STREAM_DONE && conn->state == CONN_DRAINING) {
        if (stream_end_output(&conn->stream) == STREAM_WANTS_WRITE)
            await_room(conn);
        else if (conn->stream.inbox.end == INPUT_OPEN)
            linger(conn);
        else
            break_off(conn, "both ends have finished");
    } else if (status == STREAM_WANTS_WRITE) {
        await_room(conn);
    } else if (status != STREAM_DONE) {
        break_off(conn, stream_failure());
    }
    if (conn->state == CONN_OPEN && was_congested && !conn_is_congested(conn))
        conn->gate->handler->ready(conn->owner);
}

/* Someone who came with plain netcat or telnet is told what to use instead. */
static void fail_handshake(struct conn *conn, const char *why)
{
    static const char hint[] = "bye tls This server speaks TLS. Try: ncat --ssl HOST PORT\n";
    log_debug("no handshake with %s: %s", conn_origin(conn), why);
    if (BIO_number_written(SSL_get_wbio(conn->stream.ssl)) == 0)
        send(conn->fd, hint, sizeof hint - 1, MSG_NOSIGNAL);
    linger(conn);
}

static void open_for_business(struct conn *conn)
{
    timer_stop(&conn->timer);
    conn->state = CONN_OPEN;
    if (conn->pass.refusal) {
        conn_send(conn, conn->pass.refusal, strlen(conn->pass.refusal), SEND_NOW);
        conn_finish(conn);
        return;
    }
    set_reading(conn, true);
    void *owner = conn->gate->handler->opened(conn, conn->gate->context);
    if (conn->state != CONN_OPEN) /* it was finished at once */
        return;
    conn->owner = owner;
    if (SSL_has_pending(conn->stream.ssl))
        fill(conn);
}

static void shake_hands(struct conn *conn)
{
    switch (stream_handshake(&conn->stream)) {
    case STREAM_DONE:
        open_for_business(conn);
        break;
    case STREAM_WANTS_READ:
        set_reading(conn, true);
        break;
    case STREAM_WANTS_WRITE:
        await_room(conn);
        break;
    case STREAM_FAILED:
        fail_handshake(conn, stream_failure());
        break;
    }
}

static void on_work(struct later *later)
{
    struct conn *conn = CONTAINER_OF(later, struct conn, work);
    if (conn->state == CONN_OPEN || conn->state == CONN_DRAINING)
        flush(conn);
    else if (conn->state == CONN_HANDSHAKE)
        shake_hands(conn);
    else if (conn->state == CONN_BROKEN)
        conn_free(conn);
}

static void on_readable(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct conn *conn = context;
    if (conn->state == CONN_OPEN) {
        fill(conn);
    } else if (conn->state == CONN_LINGERING) {
        discard_input(conn);
    } else if (conn->state == CONN_HANDSHAKE) {
        /* A handshake costs as much as twenty moves, so a crowd of them takes turns with play. */
        if (later_is_in(&conn->work, PHASE_BACKGROUND))
            set_reading(conn, false);
        later_schedule(&conn->work, PHASE_BACKGROUND);
    }
}

static void on_timer(struct timer *timer)
{
    struct conn *conn = CONTAINER_OF(timer, struct conn, timer);
    if (conn->state == CONN_OPEN)
        conn_was_reset(conn);
    else if (conn->state == CONN_HANDSHAKE)
        fail_handshake(conn, "it took too long");
    else
        conn_free(conn);
}

void conn_accept(struct gate *gate, int fd, const struct origin *origin)
{
    struct pass pass;
    if (!gate_enter(gate, origin, &pass)) {
        close(fd);
        return;
    }
    struct conn *conn = xcalloc(1, sizeof *conn);
    *conn = (struct conn){
        .gate = gate, .pass = pass, .fd = fd, .work.run = on_work, .timer.fire = on_timer};
    conn->readable = must_have(event_new(loop_base(), fd, EV_READ | EV_PERSIST, on_readable, conn));
    stream_open(&conn->stream, gate->tls, fd);
    DL_APPEND(gate->conns, conn);
    set_reading(conn, true);
    timer_set(&conn->timer, now_ms() + HANDSHAKE_MS);
}

void conn_drop_waiting(struct gate *gate, bool all)
{
    struct conn *conn, *next;
    DL_FOREACH_SAFE (gate->conns, conn, next)
        if (all || conn->state == CONN_HANDSHAKE)
            break_off(conn, "the server is stopping");
}

enum inbox_result conn_take_line(struct conn *conn, char line[INBOX_BUFFER_SIZE(COMMAND_MAX_BYTES)],
                                 size_t *length)
{
    struct inbox *inbox = &conn->stream.inbox;
    if (conn->state != CONN_OPEN)
        return INBOX_EMPTY;
    enum inbox_result result = inbox_take(inbox, COMMAND_MAX_BYTES, line, length);
    if (!conn->reading && inbox->end == INPUT_OPEN &&
        evbuffer_get_length(inbox->bytes) < INBOX_PAUSE_BYTES / 2)
        set_reading(conn, true);
    return result;
}

static enum phase phase_for(const struct conn *conn, enum urgency urgency)
{
    if (urgency == SEND_NOW || conn_is_congested(conn))
        return PHASE_OUTPUT;
    if (urgency == SEND_REPLY)
        return later_is_in(&conn->work, PHASE_ECHO) ? PHASE_ECHO : PHASE_OUTPUT;
    return urgency == SEND_ECHO ? PHASE_ECHO : PHASE_BACKGROUND;
}

void conn_send(struct conn *conn, const char *bytes, size_t length, enum urgency urgency)
{
    if (conn->state != CONN_OPEN)
        return;
    if (evbuffer_get_length(conn->stream.outbox) + length > OUTBOX_MAX_BYTES) {
        log_info("dropped %s: it doesn't read what it is sent", conn_origin(conn));
        break_off(conn, "its outbox is full");
        return;
    }
    evbuffer_add(conn->stream.outbox, bytes, length);
    later_schedule(&conn->work, phase_for(conn, urgency));
}

bool conn_is_congested(const struct conn *conn)
{
    return evbuffer_get_length(conn->stream.outbox) > OUTBOX_CONGESTED_BYTES;
}

bool conn_is_nearly_full(const struct conn *conn)
{
    return evbuffer_get_length(conn->stream.outbox) > OUTBOX_MAX_BYTES - OUTBOX_CONGESTED_BYTES;
}

bool conn_is_deaf(const struct conn *conn)
{
    return !conn->reading;
}

static struct tcp_info tcp_info_of(const struct conn *conn)
{
    struct tcp_info info = {0};
    getsockopt(conn->fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info;
}

bool conn_is_surely_open(const struct conn *conn)
{
    return conn->state == CONN_OPEN && conn->reading &&
           tcp_info_of(conn).tcpi_state == TCP_ESTABLISHED;
}

int64_t conn_expect_reset(struct conn *conn)
{
    int64_t wait_ms = min64(RESET_WAIT_MAX_MS, 2 * conn_round_trip_ms(conn) + 5);
    timer_set(&conn->timer, now_ms() + wait_ms);
    return wait_ms;
}

bool conn_was_reset(struct conn *conn)
{
    if (conn->state == CONN_OPEN && tcp_info_of(conn).tcpi_state == TCP_CLOSE)
        break_off(conn, "it was reset");
    return conn->state == CONN_BROKEN;
}

int32_t conn_round_trip_ms(struct conn *conn)
{
    int64_t now = now_ms();
    if (now >= conn->round_trip_stale_ms) {
        conn->round_trip_ms = (int32_t)(tcp_info_of(conn).tcpi_rtt / 1000);
        conn->round_trip_stale_ms = now + ROUND_TRIP_FRESH_MS;
    }
    return conn->round_trip_ms;
}

int64_t conn_silence_ms(const struct conn *conn)
{
    struct tcp_info info = tcp_info_of(conn);
    return min64(info.tcpi_last_ack_recv, info.tcpi_last_data_recv);
}

const char *conn_origin(const struct conn *conn)
{
    return pass_origin(&conn->pass);
}

void conn_finish(struct conn *conn)
{
    conn->owner = NULL;
    if (conn->state != CONN_OPEN)
        return;
    conn->state = CONN_DRAINING;
    set_reading(conn, false);
    timer_set(&conn->timer, now_ms() + DRAIN_MS);
    later_schedule(&conn->work, PHASE_OUTPUT);
}
