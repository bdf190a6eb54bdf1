#include "server/net/frames.h"

#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/wire/unicode.h"

struct frames {
    wslay_event_context_ptr wslay;
    const struct frames_handler *handler;
    void *context;
    struct backlog *wire, *lines; /* only during frames_read() */
    struct text message;           /* its fragments so far */
    bool in_control_frame;
    bool is_closed;
    int spare_frames;
};

static ssize_t on_read(wslay_event_context_ptr wslay, uint8_t *bytes, size_t room, int flags,
                       void *context)
{
    (void)flags;
    const struct frames *frames = context;
    size_t length = backlog_take(frames->wire, bytes, room);
    if (length > 0)
        return (ssize_t)length;
    wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

static ssize_t on_write(wslay_event_context_ptr wslay, const uint8_t *bytes, size_t length,
                        int flags, void *context)
{
    (void)wslay, (void)flags;
    const struct frames *frames = context;
    if (!frames->is_closed)
        frames->handler->write(frames->context, bytes, length);
    return (ssize_t)length;
}

static void on_frame_start(wslay_event_context_ptr wslay,
                           const struct wslay_event_on_frame_recv_start_arg *frame, void *context)
{
    (void)wslay;
    struct frames *frames = context;
    frames->in_control_frame = wslay_is_ctrl_frame(frame->opcode);
    if (frame->opcode == WSLAY_BINARY_FRAME)
        frames_send_close(frames, CLOSE_NOT_TEXT);
    else if (frame->opcode == WSLAY_CONNECTION_CLOSE && frame->payload_length == 1)
        frames_send_close(frames, CLOSE_PROTOCOL_ERROR);
    else if (!frames->in_control_frame &&
             frame->payload_length > MESSAGE_MAX_BYTES - frames->message.length)
        frames_send_close(frames, CLOSE_TOO_BIG);
    else if ((frames->in_control_frame || !frame->fin) && ++frames->spare_frames > SPARE_FRAMES_MAX)
        frames_send_close(frames, CLOSE_FLOOD);
}

static void on_frame_chunk(wslay_event_context_ptr wslay,
                           const struct wslay_event_on_frame_recv_chunk_arg *chunk, void *context)
{
    (void)wslay;
    struct frames *frames = context;
    if (!frames->in_control_frame && !frames->is_closed && chunk->data_length > 0)
        text_add_bytes(&frames->message, (const char *)chunk->data, chunk->data_length);
}

static void finish_text(struct frames *frames)
{
    struct text *message = &frames->message;
    if (message->length == 0 || message->bytes[message->length - 1] != '\n')
        text_add_char(message, '\n');
    backlog_add(frames->lines, message->bytes, message->length);
    text_free(message);
}

/* wslay misses a broken reason that came in pieces. It follows the two bytes of the code. */
static bool has_broken_reason(const struct wslay_event_on_msg_recv_arg *close)
{
    return close->msg_length > 2 &&
           unicode_check((const char *)close->msg + 2, close->msg_length - 2) == TEXT_NOT_UTF8;
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    struct frames *frames = context;
    uint32_t number;
    if (frames->is_closed)
        return;
    if (message->opcode == WSLAY_TEXT_FRAME) {
        finish_text(frames);
    } else if (message->opcode == WSLAY_PING) {
        /* At once: wslay queues pongs without limit, and discards them if a close follows. */
        wslay_event_send(wslay);
    } else if (message->opcode == WSLAY_PONG && message->msg_length == sizeof number) {
        memcpy(&number, message->msg, sizeof number);
        frames->handler->pong(frames->context, number);
    } else if (message->opcode == WSLAY_CONNECTION_CLOSE && has_broken_reason(message)) {
        frames_send_close(frames, CLOSE_NOT_UTF8);
    }
}

struct frames *frames_new(const struct frames_handler *handler, void *context)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = on_read,
        .send_callback = on_write,
        .on_frame_recv_start_callback = on_frame_start,
        .on_frame_recv_chunk_callback = on_frame_chunk,
        .on_msg_recv_callback = on_message,
    };
    struct frames *frames = xcalloc(1, sizeof *frames);
    *frames = (struct frames){.handler = handler, .context = context};
    if (wslay_event_context_server_init(&frames->wslay, &callbacks, frames) != 0)
        must_have(NULL);
    /* wslay's own buffering allocates what a header claims, and anew for each fragment. */
    wslay_event_config_set_no_buffering(frames->wslay, 1);
    wslay_event_config_set_max_recv_msg_length(frames->wslay, MESSAGE_MAX_BYTES);
    return frames;
}

void frames_free(struct frames *frames)
{
    wslay_event_context_free(frames->wslay);
    text_free(&frames->message);
    free(frames);
}

bool frames_read(struct frames *frames, struct backlog *wire, struct backlog *lines)
{
    frames->wire = wire;
    frames->lines = lines;
    /* For a malformed header wslay would send a close with no code. */
    if (wslay_event_recv(frames->wslay) != 0)
        frames_send_close(frames, CLOSE_PROTOCOL_ERROR);
    wslay_event_send(frames->wslay);
    frames->is_closed = !wslay_event_want_read(frames->wslay);
    frames->wire = frames->lines = NULL;
    return !frames->is_closed;
}

void frames_renew_allowance(struct frames *frames)
{
    frames->spare_frames = 0;
}

static void send_message(struct frames *frames, uint8_t opcode, const void *bytes, size_t length)
{
    wslay_event_queue_msg(frames->wslay, &(struct wslay_event_msg){opcode, bytes, length});
    wslay_event_send(frames->wslay);
}

void frames_send_text(struct frames *frames, const char *bytes, size_t length)
{
    send_message(frames, WSLAY_TEXT_FRAME, bytes, length);
}

void frames_send_ping(struct frames *frames, uint32_t number)
{
    send_message(frames, WSLAY_PING, &number, sizeof number);
}

/* Written by hand, since wslay lets nothing replace a close that it has queued. */
void frames_send_close(struct frames *frames, enum close_code code)
{
    enum { FINAL = 0x80 };
    const uint8_t frame[] = {FINAL | WSLAY_CONNECTION_CLOSE, 2, (uint8_t)(code >> 8),
                             (uint8_t)code};
    on_write(frames->wslay, frame, sizeof frame, 0, frames);
    frames->is_closed = true;
    wslay_event_shutdown_read(frames->wslay);
}
