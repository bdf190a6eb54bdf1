/* A thread for work that would block the loop. Tests link a version that has no thread. */
#pragma once

#include <stddef.h>

struct task {
    void (*run)(struct task *task);  /* on the worker's thread */
    void (*done)(struct task *task); /* then on the loop's */
    struct task *prev, *next;
};

struct worker;

/* `niceness` is added to the process's own; with none, it wakes as promptly as the loop. The name
 * must last. */
struct worker *worker_new(const char *name, int niceness);

/* Its backlog must be empty. */
void worker_free(struct worker *worker);

/* Tasks run, and are done, in the order given. */
void worker_submit(struct worker *worker, struct task *task);

/* How many tasks are not yet done. */
size_t worker_backlog(const struct worker *worker);
