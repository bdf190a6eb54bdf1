/* This compiles against the released engine too, so it keeps to what that had. */
#include "tools/engine/player.h"

#include <time.h>

#include "common/engine/engine.h"

static int64_t cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

static int64_t ms_since(void *start_ns)
{
    return (cpu_ns() - *(const int64_t *)start_ns) / 1000000;
}

void *player_new(size_t memory_bytes)
{
    return engine_new(memory_bytes);
}

void player_ask(void *player, const struct player_question *question, struct player_answer *answer)
{
    struct game game;
    struct variant variant = variant_default(rule_find(question->rule));
    if (question->size > 0)
        variant.width = variant.height = (uint8_t)question->size;
    game_start(&game, variant);
    for (int i = 0; i < question->stone_count; i++)
        game_play(&game, cell_at(question->stones[i].col, question->stones[i].row));

    int64_t start_ns = cpu_ns();
    struct engine_request request = {
        .game = &game,
        .level = question->level,
        .seed = question->seed,
        .budget_ms = question->ms,
        .max_nodes = question->ms > 0 ? 0 : question->nodes,
        .elapsed_ms = question->ms > 0 ? ms_since : NULL,
        .context = &start_ns,
    };
    struct engine_clock clock = {question->left_ms, question->ms, ENGINE_NO_LIMIT, game.move_count};
    if (question->left_ms > 0)
        request.budget_ms = engine_budget_ms(clock);
#ifdef ENGINE_MAX_THREADS /* the released engine has neither */
    request.threads = question->threads;
    request.reserve_ms = question->left_ms > 0 ? engine_reserve_ms(clock) : 0;
#endif
    struct engine_decision decision = engine_decide(player, &request);
    *answer = (struct player_answer){
        {decision.cell.col, decision.cell.row}, decision.forced_plies, decision.nodes};
}
