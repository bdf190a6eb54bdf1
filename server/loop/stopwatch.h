/* Measures work that may be slow, so that it can be charged to whoever caused it. Any thread. */
#pragma once

#include <stdint.h>

/* Work that takes less than this isn't worth counting. */
enum { STOPWATCH_FREE_US = 500 };

struct stopwatch {
    int64_t started_us;
    int64_t cpu_before_us;
};

struct stopwatch stopwatch_start(void);

/* The thread's CPU time since then, less the free part. Waiting for a core doesn't count. */
int64_t stopwatch_slow_us(struct stopwatch stopwatch);
