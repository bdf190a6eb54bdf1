#include "server/store/sweep.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/loop/timer.h"
#include "server/store/games.h"
#include "server/store/pruning.h"

enum { INTERVAL_MS = 60000, BACKLOG_INTERVAL_MS = 50, GAMES_AT_ONCE = 64 };

struct sweep {
    struct store *store;
    int64_t max_age_ms;
    void (*found)(struct stored_game *game, void *context);
    void *context;
    struct timer timer;
    bool stopped;
};

struct sweep_job {
    struct job job;
    struct sweep *sweep;
    int64_t now_s;
    int64_t adjourned_by_s;
    bool has_short_lived;
    size_t count;
    struct stored_game games[GAMES_AT_ONCE];
};

static void find_expired(struct job *base, struct db *db)
{
    struct sweep_job *job = CONTAINER_OF(base, struct sweep_job, job);
    job->count = games_load_parked_before(db, job->adjourned_by_s, job->games, GAMES_AT_ONCE);
    job->has_short_lived = short_lived_are_due(db, job->now_s);
}

static void remove_short_lived(struct job *job, struct db *db)
{
    short_lived_remove_due(db, CONTAINER_OF(job, struct sweep_job, job)->now_s);
}

static void finish(struct job *base, bool succeeded)
{
    struct sweep_job *job = CONTAINER_OF(base, struct sweep_job, job);
    bool has_more = succeeded && (job->count == GAMES_AT_ONCE || job->has_short_lived);
    if (!job->sweep->stopped)
        timer_set(&job->sweep->timer, now_ms() + (has_more ? BACKLOG_INTERVAL_MS : INTERVAL_MS));
    free(job);
}

static void hand_over(struct job *base, bool succeeded)
{
    struct sweep_job *job = CONTAINER_OF(base, struct sweep_job, job);
    struct sweep *sweep = job->sweep;
    for (size_t i = 0; i < job->count; i++) {
        if (succeeded)
            sweep->found(&job->games[i], sweep->context);
        game_info_free(&job->games[i].info);
    }
    if (succeeded && job->has_short_lived) {
        job->job = (struct job){.run = remove_short_lived, .done = finish};
        store_write(sweep->store, &job->job);
    } else {
        finish(base, succeeded);
    }
}

static void on_timer(struct timer *timer)
{
    struct sweep *sweep = CONTAINER_OF(timer, struct sweep, timer);
    struct sweep_job *job = xcalloc(1, sizeof *job);
    job->job = (struct job){.run = find_expired, .done = hand_over};
    job->sweep = sweep;
    job->now_s = wall_seconds();
    job->adjourned_by_s = job->now_s - sweep->max_age_ms / 1000;
    store_read(sweep->store, &job->job);
}

struct sweep *sweep_new(struct store *store, int64_t max_age_ms,
                        void (*found)(struct stored_game *game, void *context), void *context)
{
    struct sweep *sweep = xcalloc(1, sizeof *sweep);
    *sweep = (struct sweep){store, max_age_ms, found, context, .timer.fire = on_timer};
    timer_set(&sweep->timer, now_ms() + INTERVAL_MS);
    return sweep;
}

void sweep_stop(struct sweep *sweep)
{
    sweep->stopped = true;
    timer_stop(&sweep->timer);
}

void sweep_free(struct sweep *sweep)
{
    sweep_stop(sweep);
    free(sweep);
}
