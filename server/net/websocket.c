#include "server/net/websocket.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/loop/timer.h"
#include "server/net/frames.h"

/*
 * Pings also keep a proxy from closing an idle socket. They are counted, not timed, so that a stall
 * of the server's own drops nobody. A dead link is found in 20 to 25 seconds.
 */
enum { PING_MS = 5000, MAX_UNANSWERED = 4, LATE_MS = 2000, LAST_MOMENT_MS = 1000 };

struct websocket {
    struct transport *transport;
    struct frames *frames;
    struct inbox inbox;
    const struct transport_handler *handler; /* NULL once it has been told `closed` */
    void *context;
    enum phase phase; /* of the frame that is being written */
    struct later closing;

    struct timer ping_timer;
    uint32_t ping_number;
    int unanswered; /* pings since the peer was last heard */
    int64_t pinged_ms;
    int64_t heard_ms;
    int64_t deadline_ms;   /* or 0 */
    int32_t round_trip_ms; /* -1 until the first pong */
};

static void tell_closed(struct websocket *websocket)
{
    const struct transport_handler *handler = websocket->handler;
    websocket->handler = NULL;
    if (handler)
        handler->closed(websocket->context);
}

static void on_closing(struct later *later)
{
    tell_closed(CONTAINER_OF(later, struct websocket, closing));
}

static void on_write(void *context, const void *bytes, size_t length)
{
    const struct websocket *websocket = context;
    transport_send(websocket->transport, bytes, length, websocket->phase);
}

static void on_pong(void *context, uint32_t number)
{
    struct websocket *websocket = context;
    if (number != websocket->ping_number)
        return;
    websocket->ping_number++;
    int32_t sample_ms = (int32_t)min64(now_ms() - websocket->pinged_ms, PING_MS);
    int32_t smoothed_ms = (3 * websocket->round_trip_ms + sample_ms) / 4;
    websocket->round_trip_ms = websocket->round_trip_ms < 0 ? sample_ms : smoothed_ms;
}

static void give_up(struct websocket *websocket)
{
    transport_drop(websocket->transport, "it answers no ping");
}

static void on_ping_due(struct timer *timer)
{
    struct websocket *websocket = CONTAINER_OF(timer, struct websocket, ping_timer);
    /* While we read nothing we would see no pong, and the ping only draws a dead peer's reset. */
    if (!transport_is_reading(websocket->transport)) {
        websocket->unanswered = 0;
        transport_check_reset(websocket->transport);
    }
    if (websocket->unanswered++ == MAX_UNANSWERED) {
        give_up(websocket);
        return;
    }
    websocket->pinged_ms = now_ms();
    frames_renew_allowance(websocket->frames);
    frames_send_ping(websocket->frames, ++websocket->ping_number);
    timer_set(timer, websocket->pinged_ms + PING_MS);
}

static void on_received(void *context)
{
    struct websocket *websocket = context;
    struct inbox *wire = transport_inbox(websocket->transport);
    if (wire->bytes.length > 0) {
        websocket->heard_ms = now_ms();
        websocket->unanswered = 0;
        websocket->deadline_ms = 0;
    }
    bool is_open = frames_read(websocket->frames, &wire->bytes, &websocket->inbox.bytes);
    transport_pace(websocket->transport, &websocket->inbox);
    if (websocket->inbox.bytes.length > 0)
        websocket->handler->received(websocket->context);
    if (!is_open || wire->end != INPUT_OPEN) {
        /* A command that came just before the close still runs, in the earlier phase. */
        later_schedule(&websocket->closing, PHASE_OUTPUT);
        timer_stop(&websocket->ping_timer);
        transport_finish(websocket->transport);
    }
}

static void on_drained(void *context)
{
    const struct websocket *websocket = context;
    websocket->handler->drained(websocket->context);
}

static void on_closed(void *context)
{
    struct websocket *websocket = context;
    tell_closed(websocket);
    later_cancel(&websocket->closing);
    timer_stop(&websocket->ping_timer);
    frames_free(websocket->frames);
    backlog_free(&websocket->inbox.bytes);
    free(websocket);
}

struct websocket *websocket_open(struct transport *transport,
                                 const struct transport_handler *handler, void *context)
{
    static const struct transport_handler transport_events = {
        .received = on_received, .drained = on_drained, .closed = on_closed};
    static const struct frames_handler frame_events = {.write = on_write, .pong = on_pong};
    struct websocket *websocket = xcalloc(1, sizeof *websocket);
    *websocket = (struct websocket){
        .transport = transport,
        .frames = frames_new(&frame_events, websocket),
        .handler = handler,
        .context = context,
        .phase = PHASE_OUTPUT,
        .closing.run = on_closing,
        .ping_timer.fire = on_ping_due,
        .heard_ms = now_ms(),
        .round_trip_ms = -1,
    };
    transport_set_handler(transport, &transport_events, websocket);
    transport_set_link_timeout(transport, (MAX_UNANSWERED + 1) * PING_MS);
    timer_set(&websocket->ping_timer, now_ms());
    return websocket;
}

struct inbox *websocket_inbox(struct websocket *websocket)
{
    return &websocket->inbox;
}

void websocket_send(struct websocket *websocket, const char *bytes, size_t length, enum phase phase)
{
    websocket->phase = phase;
    frames_send_text(websocket->frames, bytes, length);
    websocket->phase = PHASE_OUTPUT;
}

bool websocket_is_late(const struct websocket *websocket)
{
    return websocket->unanswered > 1 ||
           (websocket->unanswered == 1 && now_ms() - websocket->pinged_ms > LATE_MS);
}

int64_t websocket_set_deadline(struct websocket *websocket)
{
    if (!websocket->deadline_ms)
        websocket->deadline_ms = now_ms() + LAST_MOMENT_MS;
    return websocket->deadline_ms;
}

bool websocket_check_deadline(struct websocket *websocket)
{
    if (websocket->deadline_ms && now_ms() >= websocket->deadline_ms)
        give_up(websocket);
    return transport_is_open(websocket->transport);
}

int32_t websocket_round_trip_ms(const struct websocket *websocket)
{
    return (int32_t)max64(0, websocket->round_trip_ms);
}

int64_t websocket_silence_ms(const struct websocket *websocket)
{
    return now_ms() - websocket->heard_ms;
}

void websocket_finish(struct websocket *websocket)
{
    timer_stop(&websocket->ping_timer);
    frames_send_close(websocket->frames, CLOSE_NORMAL);
    transport_finish(websocket->transport);
}
