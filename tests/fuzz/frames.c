/*
 * Any bytes give whole lines of UTF-8, the same however they are chopped up, and at most one close.
 */
#include <utf8proc.h>

#include "common/base/text.h"
#include "server/net/frames.h"
#include "tests/fuzz/fuzz.h"

static void on_write(void *written, const void *bytes, size_t length)
{
    text_add_bytes(written, bytes, length);
}

static void on_pong(void *context, uint32_t number)
{
    (void)context, (void)number;
}

/* Unasked, the server writes only pongs, and then a close if it has closed. */
static void check_written(const struct text *written, bool is_open)
{
    enum { PONG = 0x8a, CLOSE = 0x88 };
    const uint8_t *bytes = (const uint8_t *)text_string(written);
    size_t at = 0;
    while (at < written->length && bytes[at] == PONG)
        at += 2 + (size_t)bytes[at + 1];
    if (!is_open) {
        require(at < written->length && bytes[at] == CLOSE);
        at += 2 + (size_t)bytes[at + 1];
    }
    require(at == written->length);
}

static struct evbuffer *read_lines(const uint8_t *bytes, size_t length, size_t step)
{
    static const struct frames_handler handler = {on_write, on_pong};
    struct text written = {0};
    struct frames *frames = frames_new(&handler, &written);
    struct evbuffer *wire = evbuffer_new(), *lines = evbuffer_new();
    bool is_open = true;
    for (size_t at = 0; at < length && is_open; at += step) {
        evbuffer_add(wire, bytes + at, step < length - at ? step : length - at);
        is_open = frames_read(frames, wire, lines);
    }
    check_written(&written, is_open);
    text_free(&written);
    evbuffer_free(wire);
    frames_free(frames);
    return lines;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct evbuffer *whole = read_lines(bytes, length, length);
    struct evbuffer *chopped = read_lines(bytes, length, 3);
    size_t size = evbuffer_get_length(whole);
    require(size == evbuffer_get_length(chopped) && size <= length);
    if (size > 0) {
        const uint8_t *lines = evbuffer_pullup(whole, -1);
        require(memcmp(lines, evbuffer_pullup(chopped, -1), size) == 0 && lines[size - 1] == '\n');
        require(utf8proc_decompose(lines, (utf8proc_ssize_t)size, NULL, 0, 0) >= 0);
    }
    evbuffer_free(whole);
    evbuffer_free(chopped);
    return 0;
}
