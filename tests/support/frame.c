#include "tests/support/frame.h"

#include <string.h>

#include "common/base/alloc.h"
#include "tests/support/check.h"

enum { MASKED = 0x80, TWO_BYTE_LENGTH = 126, EIGHT_BYTE_LENGTH = 127 };

static size_t length_bytes(size_t marker)
{
    return marker == EIGHT_BYTE_LENGTH ? 8 : marker == TWO_BYTE_LENGTH ? 2 : 0;
}

static size_t marker_for(size_t length)
{
    return length < TWO_BYTE_LENGTH ? length
           : length <= UINT16_MAX   ? TWO_BYTE_LENGTH
                                    : EIGHT_BYTE_LENGTH;
}

void frame_write(struct text *out, int first_byte, const void *payload, size_t length)
{
    static const char mask[4] = {0x12, 0x34, 0x56, 0x78};
    text_add_char(out, (char)first_byte);
    text_add_char(out, (char)(MASKED | marker_for(length)));
    for (size_t i = length_bytes(marker_for(length)); i-- > 0;)
        text_add_char(out, (char)((uint64_t)length >> 8 * i));
    text_add_bytes(out, mask, sizeof mask);
    for (size_t i = 0; i < length; i++)
        text_add_char(out, (char)(((const char *)payload)[i] ^ mask[i % 4]));
}

size_t frame_read(const char *bytes, size_t length, struct frame *frame)
{
    const unsigned char *head = (const unsigned char *)bytes;
    size_t head_size = length < 2 ? SIZE_MAX : 2 + length_bytes(head[1]);
    if (length < head_size)
        return 0;
    size_t size = head_size == 2 ? head[1] : 0;
    for (size_t i = 2; i < head_size; i++)
        size = size << 8 | head[i];
    CHECK(head[1] == marker_for(size), "a server's frame has no mask, and the shortest length");
    if (length - head_size < size)
        return 0;
    *frame =
        (struct frame){head[0], keep(memcpy(xcalloc(1, size + 1), bytes + head_size, size)), size};
    return head_size + size;
}

const char *frame_describe(const struct frame *frame)
{
    const unsigned char *code = (const unsigned char *)frame->payload;
    switch (frame->first_byte) {
    case FRAME_TEXT:
        return format("text %s", frame->payload);
    case FRAME_PING:
        return format("ping %s", frame->payload);
    case FRAME_PONG:
        return format("pong %s", frame->payload);
    case FRAME_CLOSE:
        return frame->length ? format("close %d", code[0] << 8 | code[1]) : "close";
    default:
        fail("a frame began with %#x", frame->first_byte);
    }
}
