#include "common/engine/task.h"

#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/engine/time_limits.h"

static struct engine_clock clock_of(const struct match *match, int64_t now_ms)
{
    struct time_limits limits = time_limits_now(match, now_ms);
    return (struct engine_clock){
        .left_ms = limits.game_ms == NEVER ? ENGINE_NO_LIMIT : limits.game_ms,
        .increment_ms = match->terms.time.increment_ms,
        .per_move_ms = time_less_margin(limits.move_ms),
        .move_count = match->game.move_count,
    };
}

void engine_task_prepare(struct engine_task *task, const struct match *match,
                         struct search_options options, int64_t now_ms)
{
    engine_task_prepare_game(task, &match->game, options);
    if (!time_is_limited(match->terms.time))
        return;
    struct engine_clock clock = clock_of(match, now_ms);
    task->options.max_ms = min64(options.max_ms, engine_budget_ms(clock));
    task->reserve_ms = min64(options.max_ms - task->options.max_ms, engine_reserve_ms(clock));
}

void engine_task_prepare_game(struct engine_task *task, const struct game *game,
                              struct search_options options)
{
    task->game = *game;
    task->options = options;
    task->reserve_ms = 0;
    task->prepared_ms = monotonic_ms();
    atomic_store(&task->is_cancelled, false);
}

int64_t engine_task_elapsed_ms(const struct engine_task *task)
{
    return monotonic_ms() - task->prepared_ms;
}

static int64_t elapsed_ms(void *task)
{
    return engine_task_elapsed_ms(task);
}

static bool is_cancelled(void *context)
{
    struct engine_task *task = context;
    return atomic_load(&task->is_cancelled);
}

void engine_task_run(struct engine_task *task)
{
    struct engine_request request = {
        .game = &task->game,
        .level = task->options.level,
        .seed = task->options.seed,
        .budget_ms = task->options.max_ms,
        .reserve_ms = task->reserve_ms,
        .threads = task->options.threads,
        .elapsed_ms = elapsed_ms,
        .should_stop = is_cancelled,
        .context = task,
    };
    if (!task->engine)
        task->engine = engine_new(task->memory_bytes);
    task->decision = engine_decide(task->engine, &request);
}

void engine_task_cancel(struct engine_task *task)
{
    atomic_store(&task->is_cancelled, true);
}

struct action engine_task_action(const struct engine_task *task)
{
    static const enum action_kind kinds[] = {
        [ACT_STONE] = ACTION_MOVE,          [ACT_CHOICE] = ACTION_CHOOSE,
        [ACT_DECLARATION] = ACTION_DECLARE, [ACT_PROPOSAL] = ACTION_PROPOSE,
        [ACT_PASS] = ACTION_PASS,
    };
    const struct engine_decision *decision = &task->decision;
    struct turn turn = game_turn(&task->game);
    return (struct action){.kind = turn.may_pick ? ACTION_PICK : kinds[decision->act],
                           .seat = turn.seat,
                           .cell = decision->cell,
                           .choice = decision->choice,
                           .declared = decision->declared,
                           .proposal = decision->proposal};
}

void engine_task_free(struct engine_task *task)
{
    engine_free(task->engine);
    task->engine = NULL;
}
