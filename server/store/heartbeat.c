#include "server/store/heartbeat.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/store/counters.h"

enum { INTERVAL_MS = 1000 };

struct beat_job {
    struct job job;
    struct last_beat beat;
};

static void store_beat(struct job *job, struct db *db)
{
    const struct last_beat *beat = &CONTAINER_OF(job, struct beat_job, job)->beat;
    counter_set(db, "uptime", beat->uptime_ms);
    counter_set(db, "alive", beat->wall_s);
}

static void finish_beat(struct job *job, bool succeeded)
{
    (void)succeeded;
    free(CONTAINER_OF(job, struct beat_job, job));
}

static void beat(const struct heartbeat *heartbeat)
{
    if (heartbeat->running_clocks == 0 || heartbeat->outdated_games > 0)
        return;
    struct beat_job *job = xcalloc(1, sizeof *job);
    *job = (struct beat_job){{.run = store_beat, .done = finish_beat},
                             {now_ms() + heartbeat->uptime_offset_ms, wall_seconds()}};
    store_write(heartbeat->store, &job->job);
}

static void on_timer(struct timer *timer)
{
    struct heartbeat *heartbeat = CONTAINER_OF(timer, struct heartbeat, timer);
    beat(heartbeat);
    heartbeat_count(heartbeat, 0, 0);
}

struct last_beat heartbeat_open(struct heartbeat *heartbeat, struct store *store, struct db *db)
{
    const struct last_beat last = {counter_get(db, "uptime"), counter_get(db, "alive")};
    *heartbeat = (struct heartbeat){
        .store = store, .timer.fire = on_timer, .uptime_offset_ms = last.uptime_ms + 1 - now_ms()};
    return last;
}

void heartbeat_count(struct heartbeat *heartbeat, int running_clocks, int outdated_games)
{
    heartbeat->running_clocks += running_clocks;
    heartbeat->outdated_games += outdated_games;
    if (heartbeat->running_clocks == 0 || !heartbeat->timer.fire)
        timer_stop(&heartbeat->timer);
    else if (!heartbeat->timer.handle)
        timer_set(&heartbeat->timer, now_ms() + INTERVAL_MS);
}

void heartbeat_stop(struct heartbeat *heartbeat)
{
    beat(heartbeat);
    timer_stop(&heartbeat->timer);
    heartbeat->timer.fire = NULL;
}
