/* Another program, as lines in and lines out. It and all that it starts die with this one. */
#pragma once

#include <event2/event.h>

#include "common/base/problem.h"

enum { CHILD_MAX_LINE = 1024 };

/* Handlers run from the loop, and may call child_kill(). */
struct child_handlers {
    /* A line ends in CR, LF or both. It is never empty, is cut if long, and is safe to show. */
    void (*line)(void *context, const char *line, bool is_stderr);

    /* After its last lines. `how` is such as "exited with status 3". */
    void (*ended)(void *context, const char *how);
};

struct child;

/* `command` is a program, run in its own folder, or else a line for the shell. NULL on failure. */
struct child *child_start(struct event_base *base, const char *command,
                          const struct child_handlers *handlers, void *context,
                          struct problem *problem);

/* Never blocks: what a child that has stopped reading can't take is dropped. */
void child_write(struct child *child, const char *bytes, size_t length);

/* Kills it and its process group, and frees it. Also due after it has ended. */
void child_kill(struct child *child);

/* Whether child_start() would take this for a path. */
bool child_is_program(const char *command);
