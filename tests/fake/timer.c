/* In place of server/loop/timer.c: a clock that moves only when it is told to. */
#include "server/loop/timer.h"

#include <stdlib.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "tests/fake/world.h"

struct setting {
    struct timer *timer;
    struct setting *prev, *next;
};

static struct setting *settings;
static int64_t clock_ms = 1000000;

int64_t now_ms(void)
{
    return clock_ms;
}

void timer_watch_for_stalls(bool watch)
{
    (void)watch;
}

int64_t fake_wall_offset_s;

int64_t wall_seconds(void)
{
    return fake_wall_offset_s + 1700000000 + clock_ms / 1000;
}

void timer_set(struct timer *timer, int64_t due_ms)
{
    timer->due_ms = due_ms;
    if (timer->handle)
        return;
    struct setting *setting = xcalloc(1, sizeof *setting);
    setting->timer = timer;
    timer->handle = setting;
    DL_APPEND(settings, setting);
}

void timer_set_brief(struct timer *timer, int32_t delay_us)
{
    timer_set(timer, clock_ms + (delay_us + 999) / 1000);
}

void timer_stop(struct timer *timer)
{
    struct setting *setting = timer->handle;
    if (setting)
        DL_DELETE(settings, setting);
    free(setting);
    timer->handle = NULL;
}

void fake_timer_leap(int64_t duration_ms)
{
    clock_ms += duration_ms;
}

bool fake_timer_step(int64_t until_ms)
{
    struct timer *first = NULL;
    for (const struct setting *setting = settings; setting; setting = setting->next)
        if (setting->timer->due_ms <= until_ms &&
            (!first || setting->timer->due_ms < first->due_ms))
            first = setting->timer;
    if (!first) {
        clock_ms = until_ms;
        return false;
    }
    if (first->due_ms > clock_ms)
        clock_ms = first->due_ms;
    timer_stop(first);
    first->fire(first);
    return true;
}
