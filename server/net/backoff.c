#include "server/net/backoff.h"

#include <stddef.h>

#include "common/base/macros.h"
#include "server/loop/timer.h"

enum { REST_MS = 100 };

/* The admin socket's and the metrics'. An error callback gets no context of its own. */
static struct evconnlistener *resting[2];

static void on_rested(struct timer *timer)
{
    (void)timer;
    back_off_cancel();
}

static struct timer rest = {.fire = on_rested};

static void on_error(struct evconnlistener *listener, void *context)
{
    (void)context;
    resting[resting[0] != NULL] = listener;
    evconnlistener_disable(listener);
    timer_set(&rest, now_ms() + REST_MS);
}

void back_off_on_errors(struct evconnlistener *listener)
{
    evconnlistener_set_error_cb(listener, on_error);
}

void back_off_cancel(void)
{
    timer_stop(&rest);
    for (size_t i = 0; i < COUNT_OF(resting); i++) {
        if (resting[i])
            evconnlistener_enable(resting[i]);
        resting[i] = NULL;
    }
}
