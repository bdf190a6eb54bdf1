#include "server/loop/stopwatch.h"

#include <time.h>

#include "common/base/monotonic.h"
#include "common/base/number.h"

/* Reading the CPU time is a system call, so a recent reading serves for several starts. */
enum { READING_LASTS_US = 2000 };

static int64_t cpu_us(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

struct stopwatch stopwatch_start(void)
{
    static _Thread_local int64_t read_at_us, reading_us;
    int64_t now_us = monotonic_us();
    if (now_us - read_at_us > READING_LASTS_US) {
        read_at_us = now_us;
        reading_us = cpu_us();
    }
    /* The most that it can be by now, so that the error is never against the client. */
    return (struct stopwatch){now_us, reading_us + (now_us - read_at_us)};
}

int64_t stopwatch_slow_us(struct stopwatch stopwatch)
{
    if (monotonic_us() - stopwatch.started_us <= STOPWATCH_FREE_US)
        return 0;
    return max64(0, cpu_us() - stopwatch.cpu_before_us - STOPWATCH_FREE_US);
}
