#include "server/net/transport.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/platform/tcp.h"
#include "common/tls/socket_bio.h"
#include "common/tls/stream.h"
#include "server/loop/log.h"
#include "server/loop/loop.h"
#include "server/loop/stats.h"
#include "server/loop/timer.h"

enum {
    INBOX_PAUSE_BYTES = 64 * 1024,
    OUTBOX_CONGESTED_BYTES = 16 * 1024,
    OUTBOX_FAR_BEHIND_BYTES = 24 * 1024,
    OUTBOX_MAX_BYTES = 128 * 1024,

    HANDSHAKE_MS = 10000,
    DRAIN_MS = 30000,
    LINGER_MS = 2000,
    WINDOW_POLL_MAX_MS = 250,
    ROUND_TRIP_FRESH_MS = 2000,
};

enum transport_state {
    TRANSPORT_HANDSHAKE,
    TRANSPORT_OPEN,
    TRANSPORT_DRAINING,  /* finished, but the outbox is not yet empty */
    TRANSPORT_LINGERING, /* reading to the end, as unread input would make close() reset */
    TRANSPORT_BROKEN,    /* to be freed at the end of this turn */
};

struct transport {
    struct stream stream;
    struct handshake *handshake; /* only until that is over */
    struct event *readable;
    struct event *writable; /* only while the socket is full */
    const struct transport_handler *handler;
    void *context;
    struct later work;
    enum transport_state state;
    bool reading;
    int16_t window_poll_ms;
    int fd;
    int32_t round_trip_ms;
    int64_t round_trip_stale_ms;
    struct timer timer;
    struct timer window_poll; /* only while the peer's window is full */
    struct transport_group *group;
    struct slot slot;
    struct transport *prev, *next;
};

static void transport_free(struct transport *transport)
{
    if (transport->handler)
        transport->handler->closed(transport->context);
    later_cancel(&transport->work);
    timer_stop(&transport->timer);
    timer_stop(&transport->window_poll);
    event_free(transport->readable);
    if (transport->writable)
        event_free(transport->writable);
    handshake_free(transport->handshake);
    stream_close(&transport->stream);
    close(transport->fd);
    admission_release(&transport->group->admission, &transport->slot);
    DL_DELETE(transport->group->list, transport);
    free(transport);
}

static void set_reading(struct transport *transport, bool reading)
{
    if (reading && !transport->reading)
        event_add(transport->readable, NULL);
    else if (!reading && transport->reading)
        event_del(transport->readable);
    transport->reading = reading;
}

void transport_drop(struct transport *transport, const char *why)
{
    log_debug("closed %s: %s", slot_origin(&transport->slot), why);
    transport->state = TRANSPORT_BROKEN;
    later_schedule(&transport->work, PHASE_OUTPUT);
}

static bool is_background(const struct transport *transport)
{
    return transport->handler && transport->handler->is_background;
}

/* For output that has backed up. */
static enum phase backlog_phase(const struct transport *transport)
{
    return is_background(transport) ? PHASE_BACKGROUND : PHASE_OUTPUT;
}

static void on_writable(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct transport *transport = context;
    event_free(transport->writable);
    transport->writable = NULL;
    later_schedule(&transport->work, backlog_phase(transport));
}

static void on_window_poll(struct timer *timer)
{
    struct transport *transport = CONTAINER_OF(timer, struct transport, window_poll);
    later_schedule(&transport->work, backlog_phase(transport));
}

/* No event says that the peer's window has opened, so that is polled, ever more slowly. */
static void await_writable(struct transport *transport)
{
    if (transport->writable || transport->window_poll.handle)
        return;
    if (socket_bio_credit(transport->stream.socket) == 0) {
        transport->window_poll_ms =
            (int16_t)min64(transport->window_poll_ms * 3 / 2 + 1, WINDOW_POLL_MAX_MS);
        timer_set(&transport->window_poll, now_ms() + transport->window_poll_ms);
        return;
    }
    transport->writable =
        must_have(event_new(loop_base(), transport->fd, EV_WRITE, on_writable, transport));
    event_add(transport->writable, NULL);
}

static void linger(struct transport *transport)
{
    transport->state = TRANSPORT_LINGERING;
    shutdown(transport->fd, SHUT_WR);
    set_reading(transport, true);
    timer_set(&transport->timer, now_ms() + LINGER_MS);
}

static void discard_input(struct transport *transport)
{
    char ignored[16384];
    ssize_t length = read(transport->fd, ignored, sizeof ignored);
    if (length == 0 || (length < 0 && errno != EAGAIN))
        transport_free(transport);
}

static void fill(struct transport *transport)
{
    if (stream_fill(&transport->stream) == STREAM_FAILED) {
        transport_drop(transport, stream_failure());
        return;
    }
    if (transport->window_poll.handle) { /* a peer that speaks again is likely to read again */
        transport->window_poll_ms = 0;
        timer_set(&transport->window_poll, now_ms());
    }
    transport_pace(transport, &transport->stream.inbox);
    transport->handler->received(transport->context);
}

/*
 * The kernel is never given more than the peer has room for. It would take output that is stuck
 * there for a dead link, and drop a client that is only busy thinking. With nothing stuck it sends
 * keep-alives, which a live peer answers whether it reads or not. Asking once for each window's
 * worth costs a move nothing.
 */
static enum stream_status write_within_window(struct transport *transport,
                                              enum stream_status (*write_some)(struct stream *))
{
    BIO *socket = transport->stream.socket;
    enum stream_status status;
    while ((status = write_some(&transport->stream)) == STREAM_WANTS_WRITE &&
           socket_bio_credit(socket) == 0) {
        size_t room = tcp_window_left(transport->fd);
        if (room == 0)
            break;
        socket_bio_set_credit(socket, room);
        timer_stop(&transport->window_poll);
        transport->window_poll_ms = 0;
    }
    return status;
}

static void flush(struct transport *transport)
{
    bool was_congested = transport_is_congested(transport);
    enum stream_status status =
        transport->writable ? STREAM_WANTS_WRITE : write_within_window(transport, stream_flush);
    if (status == STREAM_DONE && transport->state == TRANSPORT_DRAINING) {
        if (write_within_window(transport, stream_end_output) == STREAM_WANTS_WRITE)
            await_writable(transport);
        else if (transport->stream.inbox.end == INPUT_OPEN)
            linger(transport);
        else
            transport_drop(transport, "both ends have finished");
    } else if (status == STREAM_WANTS_WRITE) {
        await_writable(transport);
    } else if (status != STREAM_DONE) {
        transport_drop(transport, stream_failure());
    }
    if (transport->state == TRANSPORT_OPEN && was_congested && !transport_is_congested(transport))
        transport->handler->drained(transport->context);
}

static void fail_handshake(struct transport *transport, const char *why)
{
    log_debug("no handshake with %s: %s", slot_origin(&transport->slot), why);
    if (BIO_number_written(transport->stream.socket) == 0)
        send(transport->fd, NEEDS_TLS_LINE, sizeof NEEDS_TLS_LINE - 1, MSG_NOSIGNAL);
    linger(transport);
}

static void finish_handshake(struct transport *transport)
{
    handshake_free(transport->handshake);
    transport->handshake = NULL;
    timer_stop(&transport->timer);
    socket_bio_set_credit(transport->stream.socket, 0);
    transport->state = TRANSPORT_OPEN;
    stats.connections_resumed += transport->stream.ssl && SSL_session_reused(transport->stream.ssl);
    set_reading(transport, true);
    transport->group->opened(transport->group, transport);
    if (transport->state == TRANSPORT_OPEN && transport->stream.ssl &&
        SSL_has_pending(transport->stream.ssl))
        fill(transport);
}

static void on_handshake_step(void *context, enum stream_status status, const char *failure)
{
    struct transport *transport = context;
    if (transport->state == TRANSPORT_BROKEN) {
        later_schedule(&transport->work, PHASE_OUTPUT);
        return;
    }
    switch (status) {
    case STREAM_DONE:
        finish_handshake(transport);
        break;
    case STREAM_WANTS_READ:
        set_reading(transport, true);
        break;
    case STREAM_WANTS_WRITE:
        await_writable(transport);
        break;
    case STREAM_FAILED:
        fail_handshake(transport, failure);
        break;
    }
}

static void shake_hands(struct transport *transport)
{
    if (handshake_step(transport->handshake))
        set_reading(transport, false);
}

static void on_work(struct later *later)
{
    struct transport *transport = CONTAINER_OF(later, struct transport, work);
    if (handshake_is_on_thread(transport->handshake))
        return;
    if (transport->state == TRANSPORT_OPEN || transport->state == TRANSPORT_DRAINING)
        flush(transport);
    else if (transport->state == TRANSPORT_HANDSHAKE)
        shake_hands(transport);
    else if (transport->state == TRANSPORT_BROKEN)
        transport_free(transport);
}

static void on_readable(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct transport *transport = context;
    if (transport->state == TRANSPORT_OPEN) {
        fill(transport);
    } else if (transport->state == TRANSPORT_LINGERING) {
        discard_input(transport);
    } else if (transport->state == TRANSPORT_HANDSHAKE) {
        /* Thousands may be connecting, and none of them should hold up a move. */
        if (later_is_in(&transport->work, PHASE_BACKGROUND))
            set_reading(transport, false);
        later_schedule(&transport->work, PHASE_BACKGROUND);
    }
}

static void on_timer(struct timer *timer)
{
    struct transport *transport = CONTAINER_OF(timer, struct transport, timer);
    if (transport->state == TRANSPORT_OPEN)
        transport_check_reset(transport);
    else if (handshake_is_on_thread(transport->handshake))
        transport_drop(transport, "its handshake took too long");
    else if (transport->state == TRANSPORT_HANDSHAKE)
        fail_handshake(transport, "it took too long");
    else
        transport_free(transport);
}

void transport_accept(struct transport_group *group, int fd, const struct sockaddr_storage *peer)
{
    struct slot slot;
    if (!admission_take_slot(&group->admission, peer, &slot)) {
        close(fd);
        return;
    }
    struct transport *transport = xcalloc(1, sizeof *transport);
    *transport = (struct transport){.group = group,
                                    .state = TRANSPORT_HANDSHAKE,
                                    .slot = slot,
                                    .fd = fd,
                                    .work.run = on_work,
                                    .timer.fire = on_timer,
                                    .window_poll.fire = on_window_poll};
    transport->readable =
        must_have(event_new(loop_base(), fd, EV_READ | EV_PERSIST, on_readable, transport));
    stream_open(&transport->stream, group->tls, fd);
    transport->handshake =
        handshake_new(group->handshaker, &transport->stream, fd, on_handshake_step, transport);
    DL_APPEND(group->list, transport);
    set_reading(transport, true);
    timer_set(&transport->timer, now_ms() + HANDSHAKE_MS);
}

void transport_drop_group(struct transport_group *group, bool all)
{
    struct transport *transport, *next;
    DL_FOREACH_SAFE (group->list, transport, next)
        if (all || transport->state == TRANSPORT_HANDSHAKE || is_background(transport))
            transport_drop(transport, "the server is stopping");
}

void transport_set_handler(struct transport *transport, const struct transport_handler *handler,
                           void *context)
{
    transport->handler = handler;
    transport->context = context;
}

bool transport_is_open(const struct transport *transport)
{
    return transport->state == TRANSPORT_OPEN;
}

bool transport_is_encrypted(const struct transport *transport)
{
    return transport->stream.ssl != NULL;
}

bool transport_speaks_http(const struct transport *transport)
{
    const unsigned char *protocol;
    unsigned length = 0;
    if (transport->stream.ssl)
        SSL_get0_alpn_selected(transport->stream.ssl, &protocol, &length);
    return !transport->stream.ssl || length > 0;
}

struct ip_address transport_address(const struct transport *transport)
{
    struct sockaddr_storage peer = {0};
    getpeername(transport->fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
    return ip_address_of(&peer);
}

void transport_reassign(struct transport *transport, const struct origin *client)
{
    if (!admission_reassign(&transport->group->admission, client, &transport->slot))
        transport_drop(transport, "too many are being refused");
}

void transport_redeliver(struct transport *transport)
{
    const struct inbox *inbox = &transport->stream.inbox;
    if (transport->state == TRANSPORT_OPEN && (inbox->bytes.length > 0 || inbox->end != INPUT_OPEN))
        transport->handler->received(transport->context);
}

const struct slot *transport_slot(const struct transport *transport)
{
    return &transport->slot;
}

bool transport_is_crowded(const struct transport *transport)
{
    return admission_is_crowded(&transport->group->admission, &transport->slot);
}

struct inbox *transport_inbox(struct transport *transport)
{
    return &transport->stream.inbox;
}

void transport_pace(struct transport *transport, const struct inbox *inbox)
{
    if (transport->state != TRANSPORT_OPEN)
        return;
    size_t length = inbox->bytes.length;
    if (transport->stream.inbox.end != INPUT_OPEN || length >= INBOX_PAUSE_BYTES)
        set_reading(transport, false);
    else if (length < INBOX_PAUSE_BYTES / 2)
        set_reading(transport, true);
}

bool transport_is_reading(const struct transport *transport)
{
    return transport->reading;
}

void transport_send(struct transport *transport, const void *bytes, size_t length, enum phase phase)
{
    if (transport->state != TRANSPORT_OPEN)
        return;
    if (stream_unsent(&transport->stream) + length > OUTBOX_MAX_BYTES) {
        log_info("dropped %s: it doesn't read what it is sent", slot_origin(&transport->slot));
        transport_drop(transport, "its outbox is full");
        return;
    }
    stream_add(&transport->stream, bytes, length);
    later_schedule(&transport->work,
                   transport_is_congested(transport) ? backlog_phase(transport) : phase);
}

void transport_send_static(struct transport *transport, const void *bytes, size_t length)
{
    if (transport->state != TRANSPORT_OPEN)
        return;
    stream_add_lasting(&transport->stream, bytes, length);
    later_schedule(&transport->work, backlog_phase(transport));
}

bool transport_sends_in(const struct transport *transport, enum phase phase)
{
    return later_is_in(&transport->work, phase);
}

bool transport_is_congested(const struct transport *transport)
{
    return stream_unsent(&transport->stream) > OUTBOX_CONGESTED_BYTES;
}

bool transport_is_far_behind(const struct transport *transport)
{
    return stream_unsent(&transport->stream) > OUTBOX_FAR_BEHIND_BYTES;
}

bool transport_is_nearly_full(const struct transport *transport)
{
    return stream_unsent(&transport->stream) > OUTBOX_MAX_BYTES - OUTBOX_CONGESTED_BYTES;
}

bool transport_is_established(const struct transport *transport)
{
    return transport->state == TRANSPORT_OPEN &&
           tcp_status_of(transport->fd).state == TCP_STATE_OPEN;
}

void transport_check_reset_at(struct transport *transport, int64_t due_ms)
{
    if (transport->state == TRANSPORT_OPEN)
        timer_set(&transport->timer, due_ms);
}

bool transport_check_reset(struct transport *transport)
{
    if (transport->state == TRANSPORT_OPEN && tcp_status_of(transport->fd).state == TCP_STATE_DEAD)
        transport_drop(transport, "it was reset");
    return transport->state == TRANSPORT_BROKEN;
}

int32_t transport_round_trip_ms(struct transport *transport)
{
    int64_t now = now_ms();
    if (now >= transport->round_trip_stale_ms) {
        transport->round_trip_ms = tcp_status_of(transport->fd).round_trip_ms;
        transport->round_trip_stale_ms = now + ROUND_TRIP_FRESH_MS;
    }
    return transport->round_trip_ms;
}

int64_t transport_silence_ms(const struct transport *transport)
{
    return tcp_status_of(transport->fd).silence_ms;
}

void transport_set_link_timeout(struct transport *transport, int timeout_ms)
{
    tcp_set_link_timeout(transport->fd, timeout_ms);
}

void transport_finish(struct transport *transport)
{
    if (transport->state != TRANSPORT_OPEN)
        return;
    transport->state = TRANSPORT_DRAINING;
    set_reading(transport, false);
    /* A player may take as long over the last lines as over any others. */
    if (is_background(transport) || transport->slot.refusal)
        timer_set(&transport->timer, now_ms() + DRAIN_MS);
    else
        timer_stop(&transport->timer);
    later_schedule(&transport->work, PHASE_OUTPUT);
}
