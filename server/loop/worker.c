#include "server/loop/worker.h"

#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "common/engine/engine.h"
#include "common/platform/bell.h"
#include "common/platform/process.h"
#include "common/platform/slices.h"
#include "server/loop/loop.h"

struct worker {
    pthread_t thread;
    const char *name;
    int niceness;
    struct bell bell;
    struct event *rung;
    size_t backlog; /* the loop's alone */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t has_work;
    struct task *waiting;
    struct task *finished;
    bool stopping;
};

/* NULL when it is time to stop. */
static struct task *next_task(struct worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    while (!worker->waiting && !worker->stopping)
        pthread_cond_wait(&worker->has_work, &worker->lock);
    struct task *task = worker->waiting;
    if (task)
        DL_DELETE(worker->waiting, task);
    pthread_mutex_unlock(&worker->lock);
    return task;
}

static void *work(void *context)
{
    struct worker *worker = context;
    thread_set_up(worker->name, worker->niceness);
    thread_use_short_slices(worker->niceness == 0);

    for (struct task *task; (task = next_task(worker));) {
        task->run(task);
        pthread_mutex_lock(&worker->lock);
        DL_APPEND(worker->finished, task);
        pthread_mutex_unlock(&worker->lock);
        bell_ring(&worker->bell);
    }
    return NULL;
}

static void on_rung(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct worker *worker = context;
    bell_clear(&worker->bell);
    pthread_mutex_lock(&worker->lock);
    struct task *task = worker->finished;
    worker->finished = NULL;
    pthread_mutex_unlock(&worker->lock);

    while (task) {
        struct task *next = task->next;
        worker->backlog--;
        task->done(task);
        task = next;
    }
}

struct worker *worker_new(const char *name, int niceness)
{
    struct worker *worker = xcalloc(1, sizeof *worker);
    worker->niceness = niceness;
    worker->name = name;
    if (!bell_open(&worker->bell))
        err(EXIT_FAILURE, "cannot start the %s thread", name);
    worker->rung = must_have(bell_event(&worker->bell, loop_base(), on_rung, worker));
    event_add(worker->rung, NULL);
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->has_work, NULL);

    /* Signals are for the loop's thread. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    /* The default stack is only 128 KiB on musl, which the engine's search would overrun. */
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0 ||
        pthread_attr_setstacksize(&attributes, ENGINE_STACK_BYTES) != 0 ||
        pthread_create(&worker->thread, &attributes, work, worker) != 0)
        errx(EXIT_FAILURE, "cannot start the %s thread", name);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return worker;
}

void worker_free(struct worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->has_work);
    pthread_join(worker->thread, NULL);

    pthread_cond_destroy(&worker->has_work);
    pthread_mutex_destroy(&worker->lock);
    event_free(worker->rung);
    bell_close(&worker->bell);
    free(worker);
}

void worker_submit(struct worker *worker, struct task *task)
{
    worker->backlog++;
    pthread_mutex_lock(&worker->lock);
    DL_APPEND(worker->waiting, task);
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->has_work);
}

size_t worker_backlog(const struct worker *worker)
{
    return worker->backlog;
}
