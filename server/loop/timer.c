#include "server/loop/timer.h"

#include <time.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "server/loop/log.h"
#include "server/loop/loop.h"

/* The pulse asks for the time regularly, so a much longer gap between two askings is a stall. */
enum { PULSE_MS = 100, STALL_MS = 3 * PULSE_MS, LOGGED_STALL_MS = 1000 };

static void on_pulse(struct timer *timer);

static struct timer pulse = {.fire = on_pulse};
static bool is_watching;
static int64_t last_asked_ms;
static int64_t stalled_ms; /* in all */

int64_t now_ms(void)
{
    int64_t real_ms = monotonic_ms();
    int64_t gap_ms = real_ms - last_asked_ms;
    last_asked_ms = real_ms;
    if (is_watching && gap_ms > STALL_MS)
        stalled_ms += gap_ms;
    if (is_watching && gap_ms > LOGGED_STALL_MS)
        log_warning("the server stood still for %.1f s, which no clock counts",
                    (double)gap_ms / 1000);
    return real_ms - stalled_ms;
}

static void on_pulse(struct timer *timer)
{
    timer_set(timer, now_ms() + PULSE_MS);
}

void timer_watch_for_stalls(bool watch)
{
    if (watch && !is_watching)
        on_pulse(&pulse);
    if (!watch)
        timer_stop(&pulse);
    is_watching = watch;
}

int64_t wall_seconds(void)
{
    return time(NULL);
}

static void on_expiry(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct timer *timer = context;
    /* libevent counts stalls, and from the start of the turn in which the timer was set. */
    if (now_ms() < timer->due_ms) {
        timer_set(timer, timer->due_ms);
        return;
    }
    timer_stop(timer);
    timer->fire(timer);
}

static void set(struct timer *timer, int64_t due_ms, struct timeval delay)
{
    if (!timer->handle)
        timer->handle = must_have(evtimer_new(loop_base(), on_expiry, timer));
    timer->due_ms = due_ms;
    evtimer_add(timer->handle, &delay);
}

void timer_set(struct timer *timer, int64_t due_ms)
{
    set(timer, due_ms, timeval_from_ms(due_ms - now_ms()));
}

void timer_set_brief(struct timer *timer, int32_t delay_us)
{
    set(timer, now_ms(), (struct timeval){.tv_usec = delay_us});
}

void timer_stop(struct timer *timer)
{
    if (timer->handle)
        event_free(timer->handle);
    timer->handle = NULL;
}
