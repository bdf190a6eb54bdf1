#include "client/engine/runner.h"

#include <stdlib.h>

#include "client/base/background.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/platform/processors.h"

struct engine_runner {
    struct event_base *base;
    struct background *thread; /* NULL unless it is searching */
    search_handler *handler;
    void *context;
    struct engine_task task;
};

int engine_threads_to_spare(void)
{
    return (int)max64(1, min64(processor_count() / 2, 4));
}

struct engine_runner *engine_runner_new(struct event_base *base, void *context)
{
    struct engine_runner *runner = xcalloc(1, sizeof *runner);
    runner->base = base;
    runner->context = context;
    return runner;
}

void engine_runner_cancel(struct engine_runner *runner)
{
    if (!runner->thread)
        return;
    engine_task_cancel(&runner->task);
    background_wait(runner->thread);
    runner->thread = NULL;
}

void engine_runner_free(struct engine_runner *runner)
{
    engine_runner_cancel(runner);
    engine_task_free(&runner->task);
    free(runner);
}

static void run(void *task)
{
    engine_task_run(task);
}

static void on_done(void *context, void *task)
{
    struct engine_runner *runner = context;
    runner->thread = NULL;
    runner->handler(runner->context, task);
}

static void start(struct engine_runner *runner, search_handler *handler)
{
    static const struct background_task search = {
        .run = run, .done = on_done, .stack_bytes = ENGINE_STACK_BYTES};
    runner->handler = handler;
    runner->thread = background_start(runner->base, &search, &runner->task, runner);
}

void engine_runner_play(struct engine_runner *runner, const struct match *match,
                        struct search_options options, search_handler *handler)
{
    engine_runner_cancel(runner);
    engine_task_prepare(&runner->task, match, options, monotonic_ms());
    start(runner, handler);
}

void engine_runner_analyse(struct engine_runner *runner, const struct game *game,
                           struct search_options options, search_handler *handler)
{
    engine_runner_cancel(runner);
    engine_task_prepare_game(&runner->task, game, options);
    start(runner, handler);
}
