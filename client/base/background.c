#include "client/base/background.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/platform/bell.h"

struct background {
    const struct background_task *task;
    void *work;
    void *context;
    pthread_t thread;
    struct bell bell;
    struct event *finished;
    atomic_int owners; /* the thread and the loop; the last one out frees it */
};

static void unref(struct background *background)
{
    if (atomic_fetch_sub(&background->owners, 1) > 1)
        return;
    if (background->task->release)
        background->task->release(background->work);
    bell_close(&background->bell);
    free(background);
}

static void *run(void *context)
{
    struct background *background = context;
    background->task->run(background->work);
    bell_ring(&background->bell);
    unref(background);
    return NULL;
}

static void on_finished(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct background *background = context;
    event_free(background->finished);
    pthread_join(background->thread, NULL);
    background->task->done(background->context, background->work);
    unref(background);
}

struct background *background_start(struct event_base *base, const struct background_task *task,
                                    void *work, void *context)
{
    struct background *background = xcalloc(1, sizeof *background);
    *background = (struct background){.task = task, .work = work, .context = context, .owners = 2};
    struct bell *bell = must_have(bell_open(&background->bell) ? &background->bell : NULL);
    background->finished = must_have(bell_event(bell, base, on_finished, background));
    event_add(background->finished, NULL);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (task->stack_bytes)
        pthread_attr_setstacksize(&attributes, task->stack_bytes);

    /* Signals are the loop's business, so the thread starts with them all blocked. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int error = pthread_create(&background->thread, &attributes, run, background);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return must_have(error ? NULL : background);
}

void background_abandon(struct background *background)
{
    event_free(background->finished);
    pthread_detach(background->thread);
    unref(background);
}

void background_wait(struct background *background)
{
    event_free(background->finished);
    pthread_join(background->thread, NULL);
    unref(background);
}
