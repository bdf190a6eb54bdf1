#include "client/engine/analysis.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/rules/notation.h"

/* Before a move is blamed, the engine gets longer to prove that it wins as well. */
enum { QUICK_MS = 200, LONG_MS = 1500 };

enum coverage { NOT_SEARCHED, QUICK_SEARCH, LONG_SEARCH };

struct analysis {
    const struct game *game;
    struct engine_runner *runner;
    int position_count; /* those with a move to play */
    int focus;
    int current; /* -1 when all is done */
    enum coverage coverage[BOARD_MAX_CELLS + 1];
    struct engine_decision decisions[BOARD_MAX_CELLS + 1];
};

const struct engine_decision *analysis_choice(const struct analysis *analysis, int move_count)
{
    bool known = move_count >= 0 && move_count < analysis->position_count &&
                 analysis->coverage[move_count] != NOT_SEARCHED;
    return known ? &analysis->decisions[move_count] : NULL;
}

static bool moves_again(const struct game *game, int index)
{
    return game_stone(game, index) == game_stone(game, index + 1);
}

/* This needs no search to prove, and counts even if a slower win is left. */
static bool passed_up_winning_move(const struct analysis *analysis, int index)
{
    const struct game *game = analysis->game;
    const struct engine_decision *before = analysis_choice(analysis, index);
    bool won = index + 1 == game->move_count && result_winner(game->result) != SIDE_NONE;
    return before && before->forced_plies == 1 && index < game->move_count && !won &&
           !moves_again(game, index);
}

static bool looks_missed(const struct analysis *analysis, int index)
{
    const struct game *game = analysis->game;
    const struct engine_decision *before = analysis_choice(analysis, index);
    const struct engine_decision *after = analysis_choice(analysis, index + 1);
    if (!before || index >= game->move_count || before->forced_plies <= 0 ||
        cell_equal(before->cell, game_move(game, index)))
        return false;
    if (index + 1 == analysis->position_count)
        return game->result == RESULT_DRAW;
    return after &&
           (moves_again(game, index) ? after->forced_plies <= 0 : after->forced_plies >= 0);
}

bool analysis_missed_win(const struct analysis *analysis, int index)
{
    if (passed_up_winning_move(analysis, index))
        return true;
    return looks_missed(analysis, index) &&
           (index + 1 == analysis->position_count || analysis->coverage[index + 1] == LONG_SEARCH);
}

void analysis_describe_miss(struct text *out, const struct analysis *analysis, int index)
{
    const struct engine_decision *decision = &analysis->decisions[index];
    const struct game *game = analysis->game;
    int moves = 0;
    for (int ply = 0; ply < decision->forced_plies; ply++)
        moves += game_stone(game, index + ply) == game_stone(game, index);
    text_addf(out, "Missed a forced win: %s wins ", cell_name(decision->cell).text);
    if (moves == 1)
        text_add(out, "at once.");
    else
        text_addf(out, "within %d moves.", moves);
}

static bool needs_work(const struct analysis *analysis, int position)
{
    enum coverage coverage = analysis->coverage[position];
    return coverage == NOT_SEARCHED ||
           (coverage == QUICK_SEARCH && looks_missed(analysis, position - 1));
}

static void work_on(struct analysis *analysis);

static void on_decision(void *context, const struct engine_task *task)
{
    struct analysis *analysis = context;
    analysis->decisions[analysis->current] = task->decision;
    analysis->coverage[analysis->current]++;
    work_on(analysis);
}

/* Goes backwards from the focus, as what is proved of later positions helps with earlier ones. */
static void work_on(struct analysis *analysis)
{
    int count = analysis->position_count;
    analysis->current = -1;
    for (int i = 0; i < count && analysis->current < 0; i++) {
        int position = (analysis->focus + count - i) % count;
        if (needs_work(analysis, position))
            analysis->current = position;
    }
    if (analysis->current < 0)
        return;
    struct game game = *analysis->game;
    if (analysis->current < game.move_count)
        game_rewind(&game, analysis->current);
    struct search_options options = {
        .level = ENGINE_MAX_LEVEL,
        .max_ms = analysis->coverage[analysis->current] == NOT_SEARCHED ? QUICK_MS : LONG_MS,
    };
    engine_runner_analyse(analysis->runner, &game, options, on_decision);
}

struct analysis *analysis_start(struct event_base *base, const struct game *game)
{
    struct analysis *analysis = xcalloc(1, sizeof *analysis);
    analysis->game = game;
    analysis->runner = engine_runner_new(base, analysis);
    analysis->position_count = game->move_count + (game->result == RESULT_OPEN);
    analysis_focus(analysis, game->move_count);
    work_on(analysis);
    return analysis;
}

void analysis_free(struct analysis *analysis)
{
    if (analysis)
        engine_runner_free(analysis->runner);
    free(analysis);
}

void analysis_focus(struct analysis *analysis, int move_count)
{
    analysis->focus = move_count < analysis->position_count ? move_count : move_count - 1;
}

int analysis_progress(const struct analysis *analysis)
{
    if (analysis->current < 0)
        return 100;
    int seen = 0;
    for (int i = 0; i < analysis->position_count; i++)
        seen += analysis->coverage[i] != NOT_SEARCHED;
    return 99 * seen / (analysis->position_count ? analysis->position_count : 1);
}
