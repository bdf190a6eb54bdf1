#include "common/study/analysis.h"

#include <math.h>
#include <stdlib.h>

#include "common/engine/score.h"

/* For each stone of a forced line. The table holds the proof, so a few hundred are usual. */
enum { NODES_FOR_A_STEP = 200000 };

struct search_run {
    const struct game *game;
    const struct analysis_limits *limits;
    struct analysis deepest; /* of the last depth that was finished */
};

bool is_in_opening(const struct game *game)
{
    return game->progress.step < game->opening->step_count;
}

void analysis_set_forced(struct analysis *analysis, int plies)
{
    analysis->forced_plies = plies;
    analysis->score = (plies > 0 ? SCORE_WIN : -SCORE_WIN) - plies;
}

/* A line that was read from the search's table may go stale, so only its legal part is kept. */
static struct engine_line legal_line(const struct game *game,
                                     const struct engine_decision *decision)
{
    struct engine_line line = {1, {decision->cell}};
    struct game copy = *game;
    game_play(&copy, decision->cell);
    while (line.count < decision->line.count &&
           game_play(&copy, decision->line.cells[line.count]) == MOVE_OK) {
        line.cells[line.count] = decision->line.cells[line.count];
        line.count++;
    }
    return line;
}

static struct analysis from_decision(const struct game *game,
                                     const struct engine_decision *decision)
{
    struct analysis analysis = {
        .line = legal_line(game, decision),
        .score = clamp_int(decision->score, -ENGINE_MAX_ESTIMATE, ENGINE_MAX_ESTIMATE),
        .depth = decision->depth,
        .nodes = decision->nodes,
    };
    /* Beyond its first move, the search knows nothing of an opening's zones. */
    if (is_in_opening(game))
        return analysis;
    /* Nor does it know that a second pass would draw. */
    bool follows_pass =
        game->act_count > 0 && game_act_at(game, game->act_count - 1).kind == ACT_PASS;
    if (decision->forced_plies < 0 && follows_pass)
        analysis.score = 0;
    else if (decision->forced_plies != 0)
        analysis_set_forced(&analysis, decision->forced_plies);
    analysis.is_drawn = decision->is_drawn;
    if (analysis.is_drawn)
        analysis.score = 0;
    return analysis;
}

static int64_t elapsed_ms(void *context)
{
    const struct search_run *run = context;
    return run->limits->elapsed_ms(run->limits->context);
}

static bool should_stop(void *context)
{
    const struct search_run *run = context;
    return run->limits->should_stop(run->limits->context);
}

static void on_depth(void *context, const struct engine_decision *so_far)
{
    struct search_run *run = context;
    run->deepest = from_decision(run->game, so_far);
    /* A proof ends the search, and is reported with its whole line. */
    if (run->limits->on_depth && !analysis_is_proved(&run->deepest))
        run->limits->on_depth(run->limits->context, &run->deepest);
}

/* The table keeps no moves for the plainest wins, so a forced line is played out to its end. */
static void play_out(struct engine *engine, const struct game *start, struct analysis *analysis)
{
    struct engine_line *line = &analysis->line;
    struct game game = *start;
    enum side mover = game_next_stone(&game);
    int sign = analysis->forced_plies > 0 ? 1 : -1;
    struct engine_request request = {.game = &game,
                                     .level = ENGINE_MAX_LEVEL,
                                     .max_nodes = NODES_FOR_A_STEP,
                                     .is_analysis = true};
    line->count = 1;
    game_play(&game, line->cells[0]);
    while (game.result == RESULT_OPEN && line->count < ENGINE_MAX_LINE) {
        struct engine_decision step = engine_decide(engine, &request);
        if (step.forced_plies * (game_next_stone(&game) == mover ? sign : -sign) <= 0)
            break;
        line->cells[line->count++] = step.cell;
        game_play(&game, step.cell);
    }
    analysis_set_forced(analysis, sign * max_int(abs(analysis->forced_plies), line->count));
}

struct analysis analyse_position(struct engine *engine, const struct game *game,
                                 const struct analysis_limits *limits)
{
    struct game searched = *game;
    if (!has_legal_stone(game)) /* an opening wants something else first */
        game_start_from(&searched, game->variant, &game->board, game_next_stone(game));

    struct search_run run = {.game = &searched, .limits = limits};
    struct engine_request request = {
        .game = &searched,
        .level = ENGINE_MAX_LEVEL,
        .budget_ms = limits->max_ms,
        .max_nodes = limits->max_nodes,
        .threads = limits->threads,
        .is_analysis = true,
        .on_depth = on_depth,
        .elapsed_ms = limits->elapsed_ms ? elapsed_ms : NULL,
        .should_stop = limits->should_stop ? should_stop : NULL,
        .context = &run,
    };
    struct engine_decision decision = engine_decide(engine, &request);
    struct analysis analysis = from_decision(&searched, &decision);
    if (analysis.forced_plies != 0)
        play_out(engine, &searched, &analysis);
    else if (analysis.score == -ENGINE_MAX_ESTIMATE && run.deepest.depth > 0)
        analysis.score = run.deepest.score; /* stopped just as one move was refuted */
    return analysis;
}

bool analysis_improves_on(const struct analysis *later, const struct analysis *earlier)
{
    if (!analysis_is_proved(earlier))
        return analysis_is_proved(later) || later->depth >= earlier->depth;
    return later->forced_plies != 0 && abs(later->forced_plies) < abs(earlier->forced_plies);
}

double analysis_chance(const struct analysis *analysis)
{
    if (analysis->forced_plies != 0)
        return analysis->forced_plies > 0;
    return 1 / (1 + exp(-(double)analysis->score / SCORE_PER_LOG_ODDS));
}

int analysis_moves_to_win(const struct analysis *analysis, const struct game *game)
{
    enum side mover = game_next_stone(game);
    enum side winner = analysis->forced_plies > 0 ? mover : side_other(mover);
    int moves = 0;
    for (int ply = 0; ply < abs(analysis->forced_plies); ply++)
        moves += rule_stone(game->variant.rule, game_ply(game) + ply) == winner;
    return moves;
}

struct analysis analysis_of_move(const struct game *game, struct cell cell,
                                 const struct analysis *after)
{
    struct analysis analysis = {.line = {1, {cell}}, .depth = 1};
    enum side mover = game_next_stone(game);
    struct game next = *game;
    game_play(&next, cell);
    if (next.result != RESULT_OPEN) {
        analysis.is_drawn = next.result == RESULT_DRAW;
        if (!analysis.is_drawn)
            analysis_set_forced(&analysis, result_winner(next.result) == mover ? 1 : -1);
        return analysis;
    }

    int sign = game_next_stone(&next) == mover ? 1 : -1;
    for (int i = 0; i < after->line.count && analysis.line.count < ENGINE_MAX_LINE; i++)
        analysis.line.cells[analysis.line.count++] = after->line.cells[i];
    analysis.score = sign * after->score;
    analysis.is_drawn = after->is_drawn;
    analysis.depth += after->depth;
    analysis.nodes = after->nodes;
    if (after->forced_plies != 0)
        analysis_set_forced(&analysis,
                            sign * (after->forced_plies + (after->forced_plies > 0 ? 1 : -1)));
    return analysis;
}
