#include "client/session/adviser.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "client/background.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"

struct adviser {
    struct event_base *base;
    struct background *thinking;
    adviser_handler *handler;
    void *context;
    atomic_bool cancelled;

    /* The thread's, while there is one. */
    struct engine *engine;
    struct game game;
    struct engine_request request;
    struct engine_decision decision;
    int64_t asked_ms;
};

struct adviser *adviser_new(struct event_base *base)
{
    struct adviser *adviser = xcalloc(1, sizeof *adviser);
    adviser->base = base;
    return adviser;
}

void adviser_cancel(struct adviser *adviser)
{
    if (!adviser->thinking)
        return;
    adviser->cancelled = true;
    background_wait(adviser->thinking);
    adviser->thinking = NULL;
}

void adviser_free(struct adviser *adviser)
{
    adviser_cancel(adviser);
    if (adviser->engine)
        engine_free(adviser->engine);
    free(adviser);
}

static int64_t elapsed_ms(void *context)
{
    const struct adviser *adviser = context;
    return monotonic_ms() - adviser->asked_ms;
}

static bool is_cancelled(void *context)
{
    struct adviser *adviser = context;
    return adviser->cancelled;
}

static void think(void *work)
{
    struct adviser *adviser = work;
    if (!adviser->engine)
        adviser->engine = engine_new(0);
    adviser->asked_ms = monotonic_ms();
    adviser->decision = engine_decide(adviser->engine, &adviser->request);
}

static void answer(void *context, void *work)
{
    (void)work;
    struct adviser *adviser = context;
    struct engine_decision decision = adviser->decision;
    adviser->thinking = NULL;
    adviser->handler(adviser->context, &decision);
}

void adviser_ask(struct adviser *adviser, const struct question *question, adviser_handler *handler,
                 void *context)
{
    static const struct background_task task = {think, answer, NULL};
    adviser_cancel(adviser);
    adviser->cancelled = false;
    adviser->handler = handler;
    adviser->context = context;
    adviser->game = *question->game;
    adviser->request = (struct engine_request){
        .game = &adviser->game,
        .level = question->level,
        .seed = question->seed,
        .budget_ms = question->budget_ms,
        .elapsed_ms = elapsed_ms,
        .should_stop = is_cancelled,
        .context = adviser,
    };
    adviser->thinking = background_start(adviser->base, &task, adviser, adviser);
}
