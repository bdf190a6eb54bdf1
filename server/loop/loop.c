#include "server/loop/loop.h"

#include "common/base/alloc.h"

static struct event_base *base;

void loop_open(void)
{
    /* libevent's usual clock moves in ticks of up to 10 ms, too coarse for a commit's delay. */
    struct event_config *config = must_have(event_config_new());
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER);
    base = must_have(event_base_new_with_config(config));
    event_config_free(config);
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
