/* In place of server/loop/worker.c: tasks run on the test's own thread, when it says so. */
#include "server/loop/worker.h"

#include <assert.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "tests/fake/world.h"

struct worker {
    size_t backlog;
};

struct assignment {
    struct worker *worker;
    struct task *task;
    bool has_run;
    struct assignment *next;
};

static struct assignment *assignments;

struct worker *worker_new(const char *name, int niceness)
{
    (void)name, (void)niceness;
    return xcalloc(1, sizeof(struct worker));
}

void worker_free(struct worker *worker)
{
    assert(worker->backlog == 0);
    free(worker);
}

void worker_submit(struct worker *worker, struct task *task)
{
    struct assignment *assignment = xcalloc(1, sizeof *assignment);
    *assignment = (struct assignment){.worker = worker, .task = task};
    LL_APPEND(assignments, assignment);
    worker->backlog++;
}

size_t worker_backlog(const struct worker *worker)
{
    return worker->backlog;
}

bool fake_worker_step(void)
{
    if (!assignments)
        return false;
    if (!assignments->has_run) {
        assignments->has_run = true;
        assignments->task->run(assignments->task);
        return true;
    }
    struct assignment first = *assignments;
    free(assignments);
    assignments = first.next;
    first.worker->backlog--;
    first.task->done(first.task);
    return true;
}
