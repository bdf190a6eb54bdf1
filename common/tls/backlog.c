#include "common/tls/backlog.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

/* Room for a move's lines, so that they need just one allocation. */
enum { LEAST_CAPACITY = 72 };

void backlog_add(struct backlog *backlog, const void *bytes, size_t length)
{
    if (length == 0)
        return;
    size_t needed = backlog->length + length;
    if (backlog->start + needed > backlog->capacity) {
        /* Half as much again, so that bytes are moved seldom however full it stays. */
        size_t capacity = backlog->block ? needed + needed / 2 : needed;
        backlog->capacity = (uint32_t)(capacity < LEAST_CAPACITY ? LEAST_CAPACITY : capacity);
        char *block = xrealloc(NULL, backlog->capacity);
        memcpy(block, backlog_bytes(backlog), backlog->length);
        free(backlog->block);
        backlog->block = block;
        backlog->start = 0;
    }
    memcpy(backlog->block + backlog->start + backlog->length, bytes, length);
    backlog->length = (uint32_t)needed;
}

void backlog_drop(struct backlog *backlog, size_t length)
{
    if (length >= backlog->length) {
        backlog_free(backlog);
        return;
    }
    backlog->start += (uint32_t)length;
    backlog->length -= (uint32_t)length;
}

size_t backlog_take(struct backlog *backlog, void *into, size_t room)
{
    size_t length = room < backlog->length ? room : backlog->length;
    memcpy(into, backlog_bytes(backlog), length);
    backlog_drop(backlog, length);
    return length;
}

size_t backlog_first_line(const struct backlog *backlog)
{
    const char *newline = memchr(backlog_bytes(backlog), '\n', backlog->length);
    return newline ? (size_t)(newline - backlog_bytes(backlog)) + 1 : 0;
}

void backlog_free(struct backlog *backlog)
{
    free(backlog->block);
    *backlog = (struct backlog){0};
}
