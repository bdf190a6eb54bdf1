#include "server/loop/loop.h"

#include "common/base/alloc.h"
#include "server/loop/later.h"

static struct event_base *base;

void loop_open(void)
{
    base = must_have(event_base_new());
}

void loop_close(void)
{
    event_base_free(base);
    base = NULL;
}

struct event_base *loop_base(void)
{
    return base;
}

void loop_turn(void)
{
    event_base_loop(base, later_is_pending() ? EVLOOP_ONCE | EVLOOP_NONBLOCK : EVLOOP_ONCE);
    later_run();
}
