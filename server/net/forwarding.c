#include "server/net/forwarding.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "server/loop/log.h"
#include "server/loop/timer.h"
#include "server/loop/turn.h"
#include "server/loop/worker.h"

/* So that a few can fail before the lease ends, and a router that restarts soon learns it again. */
enum { RENEWALS_A_LEASE = 4 };

struct outcome {
    bool succeeded;
    struct address outer;
    struct problem problem;
};

struct forwarding {
    forwarding_handler *changed; /* NULL once it is stopping */
    void *context;
    struct worker *worker;
    struct timer renewal;
    int64_t renewal_ms;
    struct outcome told;

    /* The worker's, while it has the task. */
    struct task task;
    struct router *router;
    struct outcome latest;
};

static void map(struct task *task)
{
    struct forwarding *forwarding = CONTAINER_OF(task, struct forwarding, task);
    struct outcome *latest = &forwarding->latest;
    latest->succeeded = router_map(forwarding->router, &latest->outer, &latest->problem);
}

static bool is_same(const struct outcome *a, const struct outcome *b)
{
    if (a->succeeded != b->succeeded)
        return false;
    return a->succeeded
               ? a->outer.port == b->outer.port && strcmp(a->outer.host, b->outer.host) == 0
               : strcmp(a->problem.text, b->problem.text) == 0;
}

static void on_mapped(struct task *task)
{
    struct forwarding *forwarding = CONTAINER_OF(task, struct forwarding, task);
    if (!forwarding->changed)
        return;
    timer_set(&forwarding->renewal, now_ms() + forwarding->renewal_ms);
    struct outcome *told = &forwarding->told;
    if (is_same(told, &forwarding->latest))
        return;
    *told = forwarding->latest;
    if (told->succeeded)
        log_info("the router forwards %s here",
                 address_name(told->outer.host, told->outer.port).text);
    else
        log_warning("the port is not forwarded. %s", told->problem.text);
    forwarding->changed(forwarding->context, told->succeeded ? &told->outer : NULL,
                        told->problem.text);
}

static void renew(struct timer *timer)
{
    struct forwarding *forwarding = CONTAINER_OF(timer, struct forwarding, renewal);
    forwarding->task = (struct task){.run = map, .done = on_mapped};
    worker_submit(forwarding->worker, &forwarding->task);
}

struct forwarding *forwarding_start(const struct mapping_request *request,
                                    forwarding_handler *changed, void *context)
{
    struct forwarding *forwarding = xcalloc(1, sizeof *forwarding);
    *forwarding = (struct forwarding){
        .changed = changed,
        .context = context,
        .worker = worker_new("router", 0),
        .renewal.fire = renew,
        .renewal_ms = (int64_t)request->lease_s * 1000 / RENEWALS_A_LEASE,
        .router = router_new(request),
    };
    renew(&forwarding->renewal);
    return forwarding;
}

static void unmap(struct task *task)
{
    struct forwarding *forwarding = CONTAINER_OF(task, struct forwarding, task);
    forwarding->latest.succeeded = router_unmap(forwarding->router, &forwarding->latest.problem);
}

static void on_unmapped(struct task *task)
{
    const struct forwarding *forwarding = CONTAINER_OF(task, struct forwarding, task);
    if (!forwarding->latest.succeeded)
        log_warning("%s", forwarding->latest.problem.text);
}

static void await_worker(const struct forwarding *forwarding)
{
    while (worker_backlog(forwarding->worker) > 0)
        loop_turn();
}

void forwarding_stop(struct forwarding *forwarding)
{
    forwarding->changed = NULL;
    timer_stop(&forwarding->renewal);
    await_worker(forwarding);
    forwarding->task = (struct task){.run = unmap, .done = on_unmapped};
    worker_submit(forwarding->worker, &forwarding->task);
    await_worker(forwarding);
    worker_free(forwarding->worker);
    router_free(forwarding->router);
    free(forwarding);
}
