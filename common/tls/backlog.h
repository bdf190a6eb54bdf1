/*
 * Bytes that wait to be read or written, in one piece. It starts as {0}, and holds no memory while
 * it is empty. libevent's buffer takes over a kilobyte for the shortest line, and a server has two
 * for each player.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct backlog {
    char *block;
    uint32_t start; /* where in the block they begin */
    uint32_t length;
    uint32_t capacity;
};

/* Valid until the backlog changes. */
static inline const char *backlog_bytes(const struct backlog *backlog)
{
    return backlog->block ? backlog->block + backlog->start : "";
}

void backlog_add(struct backlog *backlog, const void *bytes, size_t length);

/* Drops that many from the front, or all if there are fewer. */
void backlog_drop(struct backlog *backlog, size_t length);

/* The same, but copies them out first. Returns how many. */
size_t backlog_take(struct backlog *backlog, void *into, size_t room);

/* With its LF; 0 if no line is complete. */
size_t backlog_first_line(const struct backlog *backlog);

void backlog_free(struct backlog *backlog);
