#include "client/bot/builtin.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/engine/runner.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/random.h"
#include "common/rules/notation.h"
#include "common/wire/act_text.h"

struct builtin {
    struct bot_engine generic;
    struct bot_engine_settings settings;
    struct search_options options;
    struct random seeds;
    struct engine_runner *runner;
};

static void show(const struct engine_task *task, const struct action *action)
{
    const struct engine_decision *decision = &task->decision;
    struct text what = {0};
    if (action->kind == ACTION_MOVE)
        text_add(&what, cell_name(action->cell).text);
    else if (action->kind == ACTION_CHOOSE)
        text_add(&what, choice_name(action->choice));
    else
        act_write(&what, action);
    fprintf(stderr, "= %s depth %d score %d nodes %" PRId64 " ms %" PRId64 "\n", what.bytes,
            decision->depth, decision->score, decision->nodes, engine_task_elapsed_ms(task));
    text_free(&what);
}

static void on_decision(void *context, const struct engine_task *task)
{
    struct builtin *builtin = context;
    struct answer answer = {.action_count = 1, .actions = {engine_task_action(task)}};
    if (builtin->settings.verbose)
        show(task, &answer.actions[0]);
    builtin->generic.answered(builtin->generic.context, &answer);
}

static bool ask(struct bot_engine *generic, const struct match *match)
{
    struct builtin *builtin = CONTAINER_OF(generic, struct builtin, generic);
    struct search_options options = builtin->options;
    options.seed = random_next(&builtin->seeds);
    if (!time_is_limited(match->terms.time))
        options.max_ms = min64(options.max_ms, builtin->settings.think_ms);
    engine_runner_play(builtin->runner, match, options, on_decision);
    return true;
}

static void halt(struct bot_engine *generic, struct problem *why)
{
    (void)why;
    engine_runner_cancel(CONTAINER_OF(generic, struct builtin, generic)->runner);
}

static void new_game(struct bot_engine *generic, struct variant variant)
{
    (void)generic, (void)variant;
}

static void release(struct bot_engine *generic)
{
    struct builtin *builtin = CONTAINER_OF(generic, struct builtin, generic);
    engine_runner_free(builtin->runner);
    free(builtin);
}

struct bot_engine *builtin_engine_new(struct event_base *base, struct bot_engine_settings settings,
                                      struct search_options options)
{
    static const struct bot_engine_methods methods = {
        .new_game = new_game, .ask = ask, .halt = halt, .free = release};
    struct builtin *builtin = xcalloc(1, sizeof *builtin);
    builtin->generic.methods = &methods;
    builtin->runner = engine_runner_new(base, builtin);
    builtin->settings = settings;
    builtin->options = options;
    builtin->seeds.state = (uint64_t)monotonic_us() ^ (uint64_t)getpid() << 40;
    return &builtin->generic;
}
