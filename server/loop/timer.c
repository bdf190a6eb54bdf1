#include "server/loop/timer.h"

#include <time.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "server/loop/loop.h"

int64_t now_ms(void)
{
    return monotonic_ms();
}

int64_t wall_seconds(void)
{
    return time(NULL);
}

static void on_expiry(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct timer *timer = context;
    /* libevent counts from the start of the turn in which the timer was set. */
    if (now_ms() < timer->due_ms) {
        timer_set(timer, timer->due_ms);
        return;
    }
    timer_stop(timer);
    timer->fire(timer);
}

void timer_set(struct timer *timer, int64_t due_ms)
{
    if (!timer->handle)
        timer->handle = must_have(evtimer_new(loop_base(), on_expiry, timer));
    timer->due_ms = due_ms;
    struct timeval delay = timeval_from_ms(due_ms - now_ms());
    evtimer_add(timer->handle, &delay);
}

void timer_stop(struct timer *timer)
{
    if (timer->handle)
        event_free(timer->handle);
    timer->handle = NULL;
}
