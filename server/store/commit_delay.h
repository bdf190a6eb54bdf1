/*
 * How long a write waits for others to share its commit. While the disk keeps up, it doesn't. Once
 * writes pile up, they are waiting anyway, and fewer flushes are what helps. So each pile lengthens
 * the delay, and it fades a few seconds after the last.
 */
#pragma once

#include <stdint.h>

struct commit_delay {
    int32_t max_us;
    int64_t faded_ms; /* when nothing will be left of it */
};

void commit_delay_note_batch(struct commit_delay *delay, int64_t write_count, int64_t now_ms);
int32_t commit_delay_us(const struct commit_delay *delay, int64_t now_ms);
