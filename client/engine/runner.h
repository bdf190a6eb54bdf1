/* Runs the built-in engine on a thread, so that the loop stays alive. One search at a time. */
#pragma once

#include <event2/event.h>

#include "common/engine/task.h"

/* Called from the loop. The task is the handler's to read until it starts another search. */
typedef void search_handler(void *context, const struct engine_task *task);

/* For someone at this machine: half of its processors, and at most four. */
int engine_threads_to_spare(void);

struct engine_runner;

struct engine_runner *engine_runner_new(struct event_base *base, void *context);
void engine_runner_free(struct engine_runner *runner);

/* Each cancels the search before it. They are engine_task_prepare() and its twin, and a run. */
void engine_runner_play(struct engine_runner *runner, const struct match *match,
                        struct search_options options, search_handler *handler);
void engine_runner_analyse(struct engine_runner *runner, const struct game *game,
                           struct search_options options, search_handler *handler);

/* The handler of the search, if there is one, won't be called. */
void engine_runner_cancel(struct engine_runner *runner);
