#include "server/loop/loop.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(loop);

static int64_t loop_clock_us(void)
{
    struct timeval now;
    CHECK(event_gettime_monotonic(loop_base(), &now) == 0);
    return (int64_t)now.tv_sec * 1000000 + now.tv_usec;
}

/* A busy machine makes some steps long, but only a coarse clock makes all of them so. */
Test(loop, its_clock_has_steps_of_well_under_a_millisecond)
{
    loop_open();
    int64_t step_us = INT64_MAX;
    for (int tries = 0; tries < 100 && step_us > 500; tries++) {
        int64_t start_us = loop_clock_us();
        while ((step_us = loop_clock_us() - start_us) == 0)
            continue;
    }
    CHECK(step_us <= 500);
    loop_close();
}
