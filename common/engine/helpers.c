#include "common/engine/helpers.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/platform/processors.h"

struct helper {
    pthread_t thread;
    struct five_search *search;
    struct engine_request request;
    struct search_params params;
    struct engine_decision decision;
};

struct helpers {
    atomic_bool are_done;
    struct helper all[ENGINE_MAX_THREADS - 1];
};

struct helpers *helpers_new(void)
{
    return xcalloc(1, sizeof(struct helpers));
}

void helpers_free(struct helpers *helpers)
{
    for (size_t i = 0; i < COUNT_OF(helpers->all); i++)
        free(helpers->all[i].search);
    free(helpers);
}

static bool are_done(void *context)
{
    struct helpers *helpers = context;
    return atomic_load(&helpers->are_done);
}

static void *run(void *context)
{
    struct helper *helper = context;
    /* On its own stack, as neighbours in the array would fight over a cache line. */
    struct search_limit limit = {.request = &helper->request};
    search_limit_allow(&limit, INT64_MAX);
    helper->params.limit = &limit;
    helper->decision = five_search_run(helper->search, &helper->params);
    helper->params.limit = NULL;
    return NULL;
}

static bool start(struct helpers *helpers, struct helper *helper,
                  const struct search_params *params)
{
    if (!helper->search)
        helper->search = five_search_new();
    helper->params = *params;
    helper->request = (struct engine_request){.game = params->game,
                                              .is_analysis = params->limit->request->is_analysis,
                                              .should_stop = are_done,
                                              .context = helpers};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, ENGINE_STACK_BYTES);
    bool has_started = pthread_create(&helper->thread, &attributes, run, helper) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

static bool knows_more(const struct engine_decision *one, const struct engine_decision *other)
{
    return other->forced_plies == 0 && (one->forced_plies > 0 || one->depth > other->depth);
}

struct engine_decision helpers_search(struct helpers *helpers, int count, struct five_search *own,
                                      const struct search_params *params)
{
    /* The answer waits for every helper, so one without a processor would make it late. */
    if (count > 0)
        count = min_int(count, processor_count() - 1);
    int started = 0;
    atomic_store(&helpers->are_done, false);
    while (started < min_int(count, COUNT_OF(helpers->all)) &&
           start(helpers, &helpers->all[started], params))
        started++;
    struct engine_decision best = five_search_run(own, params);
    atomic_store(&helpers->are_done, true);
    for (struct helper *helper = helpers->all; helper < helpers->all + started; helper++) {
        pthread_join(helper->thread, NULL);
        params->limit->nodes += helper->decision.nodes;
        if (knows_more(&helper->decision, &best))
            best = helper->decision;
    }
    return best;
}
