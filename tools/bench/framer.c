#include "tools/bench/framer.h"

#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

#include "common/base/alloc.h"
#include "common/base/text.h"

struct framer {
    wslay_event_context_ptr wslay;
    const struct framer_handler *handler;
    void *context;
    const char *unread; /* only during framer_read() */
    size_t unread_length;
};

/* wslay gives a header and its payload apart, and writing each would double the cost. */
static struct text gathered;

static ssize_t on_read(wslay_event_context_ptr wslay, uint8_t *bytes, size_t room, int flags,
                       void *context)
{
    (void)flags;
    struct framer *framer = context;
    size_t length = framer->unread_length < room ? framer->unread_length : room;
    if (length == 0) {
        wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, framer->unread, length);
    framer->unread += length;
    framer->unread_length -= length;
    return (ssize_t)length;
}

static ssize_t on_write(wslay_event_context_ptr wslay, const uint8_t *bytes, size_t length,
                        int flags, void *context)
{
    (void)wslay, (void)flags, (void)context;
    text_add_bytes(&gathered, (const char *)bytes, length);
    return (ssize_t)length;
}

/* Loopback has no proxy for a random mask to protect, and any mask costs a server the same. */
static int on_mask(wslay_event_context_ptr wslay, uint8_t *mask, size_t length, void *context)
{
    (void)wslay, (void)context;
    memset(mask, 0x5a, length);
    return 0;
}

static void on_message(wslay_event_context_ptr wslay,
                       const struct wslay_event_on_msg_recv_arg *message, void *context)
{
    (void)wslay;
    const struct framer *framer = context;
    if (message->opcode == WSLAY_TEXT_FRAME && message->msg_length > 0)
        framer->handler->message(framer->context, (const char *)message->msg, message->msg_length);
}

struct framer *framer_new(enum framer_end end, const struct framer_handler *handler, void *context)
{
    static const struct wslay_event_callbacks callbacks = {
        .recv_callback = on_read,
        .send_callback = on_write,
        .genmask_callback = on_mask,
        .on_msg_recv_callback = on_message,
    };
    struct framer *framer = xcalloc(1, sizeof *framer);
    *framer = (struct framer){.handler = handler, .context = context};
    if (end == FRAMER_CLIENT)
        wslay_event_context_client_init(&framer->wslay, &callbacks, framer);
    else
        wslay_event_context_server_init(&framer->wslay, &callbacks, framer);
    must_have(framer->wslay);
    return framer;
}

void framer_free(struct framer *framer)
{
    if (framer)
        wslay_event_context_free(framer->wslay);
    free(framer);
}

static void flush(struct framer *framer)
{
    wslay_event_send(framer->wslay);
    if (gathered.length)
        framer->handler->write(framer->context, gathered.bytes, gathered.length);
    text_clear(&gathered);
}

bool framer_read(struct framer *framer, const char *bytes, size_t length)
{
    framer->unread = bytes;
    framer->unread_length = length;
    if (wslay_event_recv(framer->wslay) != 0 || !wslay_event_want_read(framer->wslay))
        return false;
    flush(framer);
    return true;
}

void framer_send(struct framer *framer, const char *bytes, size_t length)
{
    wslay_event_queue_msg(
        framer->wslay, &(struct wslay_event_msg){WSLAY_TEXT_FRAME, (const uint8_t *)bytes, length});
    flush(framer);
}
