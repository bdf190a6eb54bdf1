#include "client/engine/study_runner.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "client/base/background.h"
#include "client/engine/runner.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"

struct study_runner {
    struct event_base *base;
    void *context;
    struct background *thread; /* NULL unless it is searching */
    analysis_handler *on_analysis;
    judgement_handler *on_judgement; /* NULL unless it is judging */
    atomic_bool is_cancelled;

    /* The thread's, while there is one. */
    struct engine *engine;
    struct game game;
    struct cell cell;
    struct search_budget budget;
    int64_t started_ms;
    struct analysis analysis;
    struct puzzle_judgement judgement;

    pthread_mutex_t lock; /* for so_far */
    struct analysis so_far;
};

struct study_runner *study_runner_new(struct event_base *base, void *context)
{
    struct study_runner *runner = xcalloc(1, sizeof *runner);
    runner->base = base;
    runner->context = context;
    pthread_mutex_init(&runner->lock, NULL);
    return runner;
}

void study_runner_cancel(struct study_runner *runner)
{
    if (!runner->thread)
        return;
    atomic_store(&runner->is_cancelled, true);
    background_wait(runner->thread);
    runner->thread = NULL;
}

void study_runner_free(struct study_runner *runner)
{
    study_runner_cancel(runner);
    engine_free(runner->engine);
    pthread_mutex_destroy(&runner->lock);
    free(runner);
}

static int64_t elapsed_ms(void *context)
{
    const struct study_runner *runner = context;
    return monotonic_ms() - runner->started_ms;
}

static bool is_cancelled(void *context)
{
    struct study_runner *runner = context;
    return atomic_load(&runner->is_cancelled);
}

static void on_depth(void *context, const struct analysis *so_far)
{
    struct study_runner *runner = context;
    pthread_mutex_lock(&runner->lock);
    runner->so_far = *so_far;
    pthread_mutex_unlock(&runner->lock);
}

bool study_runner_so_far(struct study_runner *runner, struct analysis *analysis)
{
    pthread_mutex_lock(&runner->lock);
    *analysis = runner->so_far;
    pthread_mutex_unlock(&runner->lock);
    return analysis->line.count > 0;
}

static void run(void *work)
{
    struct study_runner *runner = work;
    struct analysis_limits limits = {.max_nodes = runner->budget.nodes,
                                     .max_ms = runner->budget.ms,
                                     .threads = runner->budget.threads ? runner->budget.threads
                                                                       : engine_threads_to_spare(),
                                     .elapsed_ms = runner->budget.ms ? elapsed_ms : NULL,
                                     .should_stop = is_cancelled,
                                     .on_depth = on_depth,
                                     .context = runner};
    if (!runner->engine)
        runner->engine = engine_new(0);
    runner->started_ms = monotonic_ms();
    if (runner->on_judgement)
        runner->judgement = puzzle_judge(runner->engine, &runner->game, runner->cell, &limits);
    else
        runner->analysis = analyse_position(runner->engine, &runner->game, &limits);
}

/* The handler gets a copy, which its next search won't write over. */
static void on_done(void *context, void *work)
{
    struct study_runner *runner = work;
    struct analysis analysis = runner->analysis;
    struct puzzle_judgement judgement = runner->judgement;
    runner->thread = NULL;
    if (runner->on_judgement)
        runner->on_judgement(context, &judgement);
    else
        runner->on_analysis(context, &analysis);
}

static void start(struct study_runner *runner, const struct game *game, struct search_budget budget)
{
    static const struct background_task search = {
        .run = run, .done = on_done, .stack_bytes = ENGINE_STACK_BYTES};
    runner->game = *game;
    runner->budget = budget;
    runner->so_far.line.count = 0;
    atomic_store(&runner->is_cancelled, false);
    runner->thread = background_start(runner->base, &search, runner, runner->context);
}

void study_runner_analyse(struct study_runner *runner, const struct game *game,
                          struct search_budget budget, analysis_handler *handler)
{
    study_runner_cancel(runner);
    runner->on_analysis = handler;
    runner->on_judgement = NULL;
    start(runner, game, budget);
}

void study_runner_judge(struct study_runner *runner, const struct game *game, struct cell cell,
                        judgement_handler *handler)
{
    study_runner_cancel(runner);
    runner->on_judgement = handler;
    runner->cell = cell;
    start(runner, game, (struct search_budget){.nodes = PUZZLE_NODES});
}

bool study_runner_is_busy(const struct study_runner *runner)
{
    return runner->thread != NULL;
}

void study_runner_wait(struct study_runner *runner)
{
    while (runner->thread)
        event_base_loop(runner->base, EVLOOP_ONCE);
}
