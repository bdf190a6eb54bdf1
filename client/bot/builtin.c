#include "client/bot/builtin.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/background.h"
#include "client/bot/allowance.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/random.h"
#include "common/engine/engine.h"
#include "common/rules/notation.h"

enum { TRAVEL_MS = 100 };

struct builtin {
    struct mind mind;
    struct event_base *base;
    struct mind_settings settings;
    int level;
    int64_t longest_ms;
    struct random seeds;
    struct background *thread; /* NULL unless it is thinking */
    atomic_bool should_stop;

    /* The thread's, while there is one. */
    struct engine *engine;
    struct game game;
    struct engine_request request;
    struct engine_decision decision;
    int64_t asked_ms;
};

static int64_t elapsed_ms(void *context)
{
    const struct builtin *builtin = context;
    return monotonic_ms() - builtin->asked_ms;
}

static bool should_stop(void *context)
{
    struct builtin *builtin = context;
    return atomic_load(&builtin->should_stop);
}

static void think(void *work)
{
    struct builtin *builtin = work;
    if (!builtin->engine)
        builtin->engine = engine_new(0);
    builtin->decision = engine_decide(builtin->engine, &builtin->request);
}

static void answer(void *context, void *work)
{
    (void)work;
    struct builtin *builtin = context;
    struct engine_decision decision = builtin->decision;
    builtin->thread = NULL;
    if (builtin->settings.verbose)
        fprintf(stderr, "= %s depth %d score %d nodes %" PRId64 " ms %" PRId64 "\n",
                decision.is_choice ? choice_name(decision.choice) : cell_name(decision.cell).text,
                decision.depth, decision.score, decision.nodes, elapsed_ms(builtin));
    struct action action = {.kind = decision.is_choice ? ACTION_CHOOSE : ACTION_MOVE,
                            .cell = decision.cell,
                            .choice = decision.choice};
    builtin->mind.answered(builtin->mind.context,
                           &(struct answer){.action_count = 1, .actions = {action}});
}

static int64_t budget_ms(const struct builtin *builtin, const struct match *match)
{
    struct allowance allowance = allowance_now(match, builtin->settings.think_ms, monotonic_ms());
    if (!time_is_limited(match->terms.time))
        return allowance.move_ms;
    return engine_budget_ms((struct engine_clock){
        .left_ms = allowance.game_ms == NEVER ? ENGINE_NO_LIMIT : allowance.game_ms,
        .increment_ms = match->terms.time.increment_ms,
        .per_move_ms = allowance.move_ms - min64(TRAVEL_MS, allowance.move_ms / 3),
        .move_count = match->game.move_count,
    });
}

static bool ask(struct mind *mind, const struct match *match)
{
    static const struct background_task task = {.run = think, .done = answer};
    struct builtin *builtin = CONTAINER_OF(mind, struct builtin, mind);
    builtin->game = match->game;
    builtin->asked_ms = monotonic_ms();
    builtin->request = (struct engine_request){
        .game = &builtin->game,
        .level = builtin->level,
        .seed = random_next(&builtin->seeds),
        .budget_ms = min64(budget_ms(builtin, match), builtin->longest_ms),
        .elapsed_ms = elapsed_ms,
        .should_stop = should_stop,
        .context = builtin,
    };
    atomic_store(&builtin->should_stop, false);
    builtin->thread = background_start(builtin->base, &task, builtin, builtin);
    return true;
}

static void halt(struct mind *mind, struct problem *why)
{
    (void)why;
    struct builtin *builtin = CONTAINER_OF(mind, struct builtin, mind);
    atomic_store(&builtin->should_stop, true);
    if (builtin->thread)
        background_wait(builtin->thread);
    builtin->thread = NULL;
}

static void new_game(struct mind *mind, struct variant variant)
{
    (void)mind, (void)variant;
}

static void release(struct mind *mind)
{
    struct builtin *builtin = CONTAINER_OF(mind, struct builtin, mind);
    halt(mind, NULL);
    engine_free(builtin->engine);
    free(builtin);
}

struct mind *builtin_mind_new(struct event_base *base, struct mind_settings settings, int level,
                              int64_t longest_ms)
{
    static const struct mind_methods methods = {
        .new_game = new_game, .ask = ask, .halt = halt, .free = release};
    struct builtin *builtin = xcalloc(1, sizeof *builtin);
    builtin->mind.methods = &methods;
    builtin->base = base;
    builtin->settings = settings;
    builtin->level = level;
    builtin->longest_ms = longest_ms;
    builtin->seeds.state = (uint64_t)monotonic_us() ^ (uint64_t)getpid() << 40;
    return &builtin->mind;
}
