#include "server/net/frames.h"

#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/wire/unicode.h"

enum {
    FINAL = 0x80,
    MASK_BYTES = 4,
    LONGEST_SHORT_PAYLOAD = 125,
    LENGTH_16 = 126,
    LENGTH_64 = 127
};

/*
 * wslay's state is over 8 KiB, and means nothing between two messages. So a connection has a parser
 * only while it is in the middle of one, and nearly every read borrows the same.
 */
struct parser {
    wslay_event_context_ptr wslay;
    struct frames *frames; /* whom it works for */
};

static struct parser *spare_parser;

struct frames {
    struct parser *parser; /* or NULL */
    const struct frames_handler *handler;
    void *context;
    struct backlog *wire, *lines; /* only during frames_read() */
    struct text message;          /* its fragments so far */
    uint64_t unfinished_bytes;    /* that the parser has taken, of frames that haven't ended */
    uint64_t frame_bytes;         /* of the present frame, with its header */
    bool awaits_fragment;
    bool in_control_frame;
    bool is_closed;
    int spare_frames;
};

static struct frames *frames_of(void *parser)
{
    return ((struct parser *)parser)->frames;
}

/* Without a mask. wslay refuses a length that is written longer than it need be. */
static size_t header_bytes(uint64_t payload_length)
{
    return payload_length <= LONGEST_SHORT_PAYLOAD ? 2 : payload_length <= UINT16_MAX ? 4 : 10;
}

static ssize_t on_read(wslay_event_context_ptr wslay, uint8_t *bytes, size_t room, int flags,
                       void *context)
{
    (void)flags;
    struct frames *frames = frames_of(context);
    size_t length = backlog_take(frames->wire, bytes, room);
    frames->unfinished_bytes += length;
    if (length > 0)
        return (ssize_t)length;
    wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

static ssize_t on_write(wslay_event_context_ptr wslay, const uint8_t *bytes, size_t length,
                        int flags, void *context)
{
    (void)wslay, (void)flags;
    const struct frames *frames = frames_of(context);
    if (!frames->is_closed)
        frames->handler->write(frames->context, bytes, length);
    return (ssize_t)length;
}

static void on_frame_start(wslay_event_context_ptr wslay,
                           const struct wslay_event_on_frame_recv_start_arg *frame, void *context)
{
    (void)wslay;
    struct frames *frames = frames_of(context);
    frames->in_control_frame = wslay_is_ctrl_frame(frame->opcode);
    frames->frame_bytes = header_bytes(frame->payload_length) + MASK_BYTES + frame->payload_length;
    if (!frames->in_control_frame)
        frames->awaits_fragment = !frame->fin;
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
    struct frames *frames = frames_of(context);
    if (!frames->in_control_frame && !frames->is_closed && chunk->data_length > 0)
        text_add_bytes(&frames->message, (const char *)chunk->data, chunk->data_length);
}

static void on_frame_end(wslay_event_context_ptr wslay, void *context)
{
    (void)wslay;
    struct frames *frames = frames_of(context);
    frames->unfinished_bytes -= frames->frame_bytes;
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
    struct frames *frames = frames_of(context);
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

static struct parser *parser_new(void)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = on_read,
        .send_callback = on_write,
        .on_frame_recv_start_callback = on_frame_start,
        .on_frame_recv_chunk_callback = on_frame_chunk,
        .on_frame_recv_end_callback = on_frame_end,
        .on_msg_recv_callback = on_message,
    };
    struct parser *parser = xcalloc(1, sizeof *parser);
    if (wslay_event_context_server_init(&parser->wslay, &callbacks, parser) != 0)
        must_have(NULL);
    /* wslay's own buffering allocates what a header claims, and anew for each fragment. */
    wslay_event_config_set_no_buffering(parser->wslay, 1);
    wslay_event_config_set_max_recv_msg_length(parser->wslay, MESSAGE_MAX_BYTES);
    return parser;
}

static void parser_free(struct parser *parser)
{
    if (parser)
        wslay_event_context_free(parser->wslay);
    free(parser);
}

struct frames *frames_new(const struct frames_handler *handler, void *context)
{
    struct frames *frames = xcalloc(1, sizeof *frames);
    *frames = (struct frames){.handler = handler, .context = context};
    return frames;
}

void frames_free(struct frames *frames)
{
    parser_free(frames->parser);
    text_free(&frames->message);
    free(frames);
}

static void borrow_parser(struct frames *frames)
{
    frames->parser = spare_parser ? spare_parser : parser_new();
    frames->parser->frames = frames;
    spare_parser = NULL;
}

static void return_parser(struct frames *frames)
{
    parser_free(spare_parser);
    spare_parser = frames->parser;
    frames->parser = NULL;
}

bool frames_read(struct frames *frames, struct backlog *wire, struct backlog *lines)
{
    if (frames->is_closed)
        return false;
    if (!frames->parser)
        borrow_parser(frames);
    wslay_event_context_ptr wslay = frames->parser->wslay;
    frames->wire = wire;
    frames->lines = lines;
    /* For a malformed header wslay would send a close with no code. */
    if (wslay_event_recv(wslay) != 0)
        frames_send_close(frames, CLOSE_PROTOCOL_ERROR);
    wslay_event_send(wslay);
    frames->is_closed = !wslay_event_want_read(wslay);
    frames->wire = frames->lines = NULL;
    if (!frames->is_closed && frames->unfinished_bytes == 0 && !frames->awaits_fragment)
        return_parser(frames);
    return !frames->is_closed;
}

void frames_renew_allowance(struct frames *frames)
{
    frames->spare_frames = 0;
}

/* A server's frame has no mask, and so needs no parser. */
static void send_frame(const struct frames *frames, uint8_t opcode, const void *bytes,
                       size_t length)
{
    size_t size = header_bytes(length);
    uint8_t header[10] = {FINAL | opcode, size == 2   ? (uint8_t)length
                                          : size == 4 ? LENGTH_16
                                                      : LENGTH_64};
    for (size_t i = 2; i < size; i++)
        header[i] = (uint8_t)((uint64_t)length >> 8 * (size - 1 - i));
    if (frames->is_closed)
        return;
    frames->handler->write(frames->context, header, size);
    frames->handler->write(frames->context, bytes, length);
}

void frames_send_text(struct frames *frames, const char *bytes, size_t length)
{
    send_frame(frames, WSLAY_TEXT_FRAME, bytes, length);
}

void frames_send_ping(struct frames *frames, uint32_t number)
{
    send_frame(frames, WSLAY_PING, &number, sizeof number);
}

void frames_send_close(struct frames *frames, enum close_code code)
{
    const uint8_t payload[] = {(uint8_t)(code >> 8), (uint8_t)code};
    send_frame(frames, WSLAY_CONNECTION_CLOSE, payload, sizeof payload);
    frames->is_closed = true;
    if (frames->parser)
        wslay_event_shutdown_read(frames->parser->wslay);
}
