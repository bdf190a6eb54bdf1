/* One search in a match: its budget, its action, and the thread that it runs on. */
#include <pthread.h>

#include "client/base/background.h"
#include "client/base/loop.h"
#include "client/engine/runner.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(engine_runner);

static struct match match;

static void start_match(const char *opening, struct time_control time, int move_count)
{
    static const struct cell moves[] = {{7, 7}, {8, 8}, {9, 6}};
    struct terms terms = {variant_default(rule_find("gomoku")), opening_find(opening),
                          .time = time};
    match_start(&match, &terms, 0);
    CHECK(match_restore(&match, moves, move_count, (struct choices){0}));
}

static int64_t budget_ms(struct time_control time, int64_t max_ms, int64_t spent_ms)
{
    static struct engine_task task;
    start_match("none", time, 2);
    engine_task_prepare(&task, &match, (struct search_options){5, 1, max_ms, 1}, spent_ms);
    return task.options.max_ms;
}

Test(engine_runner, keeps_clear_of_every_limit)
{
    expect_number(budget_ms((struct time_control){0}, 700, 0), 700);
    expect_number(budget_ms((struct time_control){.base_ms = 600000}, 700, 0), 700);
    expect_number(budget_ms((struct time_control){.base_ms = 60000}, NEVER, 0), 5990);
    expect_number(budget_ms((struct time_control){.permove_ms = 1000}, NEVER, 0), 683);
    expect_number(budget_ms((struct time_control){.permove_ms = 1000}, NEVER, 800), 95);
    expect_number(budget_ms((struct time_control){.permove_ms = 1000}, NEVER, 2000), 0);
}

static void keep_action(void *action, const struct engine_task *task)
{
    *(struct action *)action = engine_task_action(task);
}

static void never_called(void *context, const struct engine_task *task)
{
    (void)context, (void)task;
    fail("a search that was cancelled has answered");
}

Test(engine_runner, answers_the_last_question_only_and_for_the_seat_on_turn)
{
    struct event_base *base = loop_new();
    struct action action = {.kind = ACTION_TICK};
    struct engine_runner *runner = engine_runner_new(base, &action);
    start_match("swap2", (struct time_control){0}, 3);
    engine_runner_play(runner, &match, (struct search_options){5, 1, NEVER, 1}, never_called);
    engine_runner_play(runner, &match, (struct search_options){3, 1, NEVER, 1}, keep_action);
    start_match("none", (struct time_control){0}, 0); /* the search has its own copy */
    event_base_dispatch(base);
    CHECK(action.kind == ACTION_CHOOSE && action.seat == SEAT_SECOND);
    engine_runner_free(runner);
    event_base_free(base);
}

static void measure_stack(void *bytes)
{
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstacksize(&attributes, bytes);
    pthread_attr_destroy(&attributes);
}

Test(engine_runner, a_thread_gets_its_stack_where_the_default_is_small)
{
    static const struct background_task task = {.run = measure_stack,
                                                .stack_bytes = ENGINE_STACK_BYTES};
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, (size_t)128 * 1024);
    CHECK(pthread_setattr_default_np(&small) == 0);
    struct event_base *base = loop_new();
    size_t bytes = 0;
    background_wait(background_start(base, &task, &bytes, NULL));
    CHECK(bytes >= ENGINE_STACK_BYTES);
    event_base_free(base);
    pthread_attr_destroy(&small);
}
