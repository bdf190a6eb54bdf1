/*
 * "Let the engine decide in this match": one search, from the clocks to the action.
 *
 * Prepare the task on the thread that owns the match, run it on any thread, and read it once that
 * has returned. It works on a copy of the game, so the match may move on or end meanwhile. A task
 * starts all zero and serves for one search after another.
 */
#pragma once

#include <stdatomic.h>

#include "common/engine/engine.h"
#include "common/match/step.h"

struct search_options {
    enum level level;
    uint64_t seed;
    int64_t max_ms; /* however much the clocks allow; may be NEVER if the match has a clock */
    int threads;    /* as in engine_request */
};

struct engine_task {
    size_t memory_bytes;             /* for engine_new(); the owner may set it before any run */
    struct engine_decision decision; /* of the last run */

    struct engine *engine; /* made by the first run, which keeps that cost off the owner's thread */
    struct game game;
    struct search_options options;
    int64_t reserve_ms;
    int64_t prepared_ms;
    atomic_bool is_cancelled;
};

/* For the player on turn. The time counts from this call. `now_ms` is on the match's scale. */
void engine_task_prepare(struct engine_task *task, const struct match *match,
                         struct search_options options, int64_t now_ms);

/* The same for a position that has no clocks. */
void engine_task_prepare_game(struct engine_task *task, const struct game *game,
                              struct search_options options);

/* Searches on the caller's thread, which needs ENGINE_STACK_BYTES of stack. */
void engine_task_run(struct engine_task *task);

/* From any thread. The run soon returns, with the best decision so far. */
void engine_task_cancel(struct engine_task *task);

/* The decision as an action, by the seat that was on turn. */
struct action engine_task_action(const struct engine_task *task);

/* The time since it was prepared. */
int64_t engine_task_elapsed_ms(const struct engine_task *task);

/* Not during a run. */
void engine_task_free(struct engine_task *task);
