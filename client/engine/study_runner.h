/* Runs the searches of common/study/ on a thread, one at a time. */
#pragma once

#include <event2/event.h>

#include "common/study/puzzle.h"

/* Each is called from the loop, and may start the next search. */
typedef void analysis_handler(void *context, const struct analysis *analysis);
typedef void judgement_handler(void *context, const struct puzzle_judgement *judgement);

/* With neither, a search goes on until it has proved its result or is cancelled. */
struct search_budget {
    int64_t ms;
    int64_t nodes;
    int threads; /* 0 for those that the machine can spare */
};

struct study_runner;

struct study_runner *study_runner_new(struct event_base *base, void *context);
void study_runner_free(struct study_runner *runner);

/* Each copies the game, and cancels the search before it. */
void study_runner_analyse(struct study_runner *runner, const struct game *game,
                          struct search_budget budget, analysis_handler *handler);
void study_runner_judge(struct study_runner *runner, const struct game *game, struct cell cell,
                        judgement_handler *handler);

/* The handler of the search, if there is one, won't be called. */
void study_runner_cancel(struct study_runner *runner);

bool study_runner_is_busy(const struct study_runner *runner);

/* The last depth that the latest analysis has finished. False if there is none yet. */
bool study_runner_so_far(struct study_runner *runner, struct analysis *analysis);

/* Runs the loop until no search is left. */
void study_runner_wait(struct study_runner *runner);
