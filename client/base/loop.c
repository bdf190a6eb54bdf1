#include "client/base/loop.h"

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/platform/process.h"

void timer_set(struct event *timer, int64_t delay_ms)
{
    struct timeval delay = timeval_from_ms(delay_ms);
    evtimer_add(timer, &delay);
}

struct event_base *loop_new(void)
{
    struct event_config *config = must_have(event_config_new());
    require_any_descriptor(config);
    /* Handlers may wait for a person, so the time at which the loop woke is no guide. */
    event_config_set_flag(config, EVENT_BASE_FLAG_NO_CACHE_TIME | EVENT_BASE_FLAG_PRECISE_TIMER);
    struct event_base *base = must_have(event_base_new_with_config(config));
    event_config_free(config);
    return base;
}
