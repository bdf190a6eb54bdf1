#include "server/store/slow_clock.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/store/counters.h"
#include "server/store/slow_games.h"

/* A crash gives back the time since the last tick, so ticks are frequent near a deadline. */
enum { TICK_MS = 60 * 1000, NEAR_TICK_MS = 1000, NEAR_MS = 60 * 60 * 1000 };
enum { BACKLOG_TICK_MS = 50, GAMES_AT_ONCE = 32 };

struct tick {
    struct job job;
    struct slow_clock *clock;
    int64_t now_ms;
    int64_t next_deadline_ms; /* or NEVER */
    size_t count;
    struct stored_game due[GAMES_AT_ONCE];
};

int64_t slow_clock_now(const struct slow_clock *clock)
{
    return now_ms() + clock->offset_ms;
}

int64_t slow_clock_date(const struct slow_clock *clock, int64_t slow_ms)
{
    return wall_seconds() + (slow_ms - slow_clock_now(clock)) / 1000;
}

void slow_clock_store(struct db *db, int64_t now_ms)
{
    counter_set(db, "slow time", now_ms);
}

static void tick_by(struct slow_clock *clock, int64_t due_ms)
{
    if (!clock->stopped && (!clock->timer.handle || due_ms < clock->timer.due_ms))
        timer_set(&clock->timer, due_ms);
}

void slow_clock_note_deadline(struct slow_clock *clock, int64_t deadline_ms)
{
    int64_t left_ms = deadline_ms - slow_clock_now(clock);
    tick_by(clock, now_ms() + min64(left_ms, left_ms < NEAR_MS ? NEAR_TICK_MS : TICK_MS));
}

static void free_due(struct tick *tick)
{
    for (size_t i = 0; i < tick->count; i++)
        game_info_free(&tick->due[i].info);
    tick->count = 0;
}

static void store_time(struct job *job, struct db *db)
{
    slow_clock_store(db, CONTAINER_OF(job, struct tick, job)->now_ms);
}

static void find_due(struct job *job, struct db *db)
{
    struct tick *tick = CONTAINER_OF(job, struct tick, job);
    tick->count = slow_games_load_due(db, tick->now_ms, tick->due, GAMES_AT_ONCE);
    tick->next_deadline_ms = slow_games_next_deadline(db, tick->now_ms);
}

static void hand_over(struct job *job, bool succeeded)
{
    struct tick *tick = CONTAINER_OF(job, struct tick, job);
    struct slow_clock *clock = tick->clock;
    for (size_t i = 0; succeeded && !clock->stopped && i < tick->count; i++)
        clock->found(&tick->due[i], clock->context);
    if (!succeeded || tick->count > 0)
        tick_by(clock, now_ms() + (tick->count == GAMES_AT_ONCE ? BACKLOG_TICK_MS : TICK_MS));
    if (succeeded && tick->next_deadline_ms != NEVER)
        slow_clock_note_deadline(clock, tick->next_deadline_ms);
    free_due(tick);
    free(tick);
}

/* While nothing can be stored, no game could be ended, and so none is fetched. */
static void after_storing(struct job *job, bool succeeded)
{
    struct tick *tick = CONTAINER_OF(job, struct tick, job);
    if (succeeded && !tick->clock->stopped) {
        tick->job = (struct job){.run = find_due, .done = hand_over};
        store_read(tick->clock->store, &tick->job);
        return;
    }
    tick_by(tick->clock, now_ms() + NEAR_TICK_MS);
    free(tick);
}

static void on_timer(struct timer *timer)
{
    struct slow_clock *clock = CONTAINER_OF(timer, struct slow_clock, timer);
    /* Not zeroed, as most ticks find no game, and never touch the room for them. */
    struct tick *tick = xrealloc(NULL, sizeof *tick);
    tick->job = (struct job){.run = store_time, .done = after_storing};
    tick->clock = clock;
    tick->now_ms = slow_clock_now(clock);
    tick->count = 0;
    store_write(clock->store, &tick->job);
}

void slow_clock_open(struct slow_clock *clock, struct store *store, struct db *db,
                     void (*found)(struct stored_game *game, void *context), void *context)
{
    *clock = (struct slow_clock){.store = store,
                                 .offset_ms = counter_get(db, "slow time") - now_ms(),
                                 .timer.fire = on_timer,
                                 .found = found,
                                 .context = context};
    int64_t deadline_ms = slow_games_next_deadline(db, -1);
    if (deadline_ms != NEVER)
        slow_clock_note_deadline(clock, deadline_ms);
}

void slow_clock_stop(struct slow_clock *clock)
{
    if (!clock->stopped && clock->timer.handle)
        on_timer(&clock->timer);
    clock->stopped = true;
    timer_stop(&clock->timer);
}
