/* In place of server/loop/stopwatch.c: work takes as long as the test says, so a seed repeats. */
#include "server/loop/stopwatch.h"

#include "tests/fake/world.h"

int64_t fake_slow_work_us;

struct stopwatch stopwatch_start(void)
{
    return (struct stopwatch){0};
}

int64_t stopwatch_slow_us(struct stopwatch stopwatch)
{
    (void)stopwatch;
    return fake_slow_work_us;
}
