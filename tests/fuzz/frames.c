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

static void read_lines(const uint8_t *bytes, size_t length, size_t step, struct backlog *lines)
{
    static const struct frames_handler handler = {on_write, on_pong};
    struct text written = {0};
    struct frames *frames = frames_new(&handler, &written);
    struct backlog *wire = &(struct backlog){0};
    bool is_open = true;
    for (size_t at = 0; at < length && is_open; at += step) {
        backlog_add(wire, bytes + at, step < length - at ? step : length - at);
        is_open = frames_read(frames, wire, lines);
    }
    check_written(&written, is_open);
    text_free(&written);
    backlog_free(wire);
    frames_free(frames);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct backlog *whole = &(struct backlog){0}, *chopped = &(struct backlog){0};
    read_lines(bytes, length, length, whole);
    read_lines(bytes, length, 3, chopped);
    size_t size = whole->length;
    require(size == chopped->length && size <= length);
    if (size > 0) {
        const char *lines = backlog_bytes(whole);
        require(memcmp(lines, backlog_bytes(chopped), size) == 0 && lines[size - 1] == '\n');
        require(utf8proc_decompose((const uint8_t *)lines, (utf8proc_ssize_t)size, NULL, 0, 0) >=
                0);
    }
    backlog_free(whole);
    backlog_free(chopped);
    return 0;
}
