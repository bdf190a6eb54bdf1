#include "common/engine/connect4/search.h"

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/engine/connect4/book.h"
#include "common/engine/connect4/lookahead.h"

enum {
    MOST_CELLS_TO_SOLVE = 44,
    GUESS_NODES = 20000,
    LENGTH_NODES = 400000, /* the outcome matters; how soon it comes, much less */
    LINE_NODES = 200000,
    GUESS_PERCENT = 10,
    SOLVER_PERCENT = 85, /* the rest is for the evaluation, in case the solver doesn't finish */
};

struct connect4_search {
    struct windows windows;
};

struct connect4_search *connect4_search_new(void)
{
    return xcalloc(1, sizeof(struct connect4_search));
}

static struct engine_decision decision_of(const struct game *game, struct solution solution,
                                          int free_count)
{
    int plies = solver_plies(game, solution.value);
    return (struct engine_decision){
        .cell = solution.cell,
        .score = plies == 0 ? 0 : (plies > 0 ? SCORE_WIN : -SCORE_WIN) - plies,
        .forced_plies = plies,
        .is_drawn = plies == 0,
        .line = {1, {solution.cell}},
        .depth = free_count,
    };
}

/* Plays a drawn position on, for as long as the solver can vouch for each move. */
static void extend_draw(const struct search_params *params, struct engine_line *line)
{
    struct game game = *params->game;
    struct search_params step = *params;
    struct solution solution;
    const struct solver_goal goal = {board_centre(&game.board), .time_percent = 100};
    step.game = &game;
    search_limit_allow(params->limit, LINE_NODES);
    game_play(&game, line->cells[0]);
    while (game.result == RESULT_OPEN && solver_run(&step, goal, &solution) &&
           solution.avoids_loss) {
        line->cells[line->count++] = solution.cell;
        game_play(&game, solution.cell);
    }
}

struct engine_decision connect4_search_run(struct connect4_search *search,
                                           const struct search_params *params)
{
    const struct game *game = params->game;
    struct search_limit *limit = params->limit;
    int free_count = game->board.width * game->board.height - board_stone_count(&game->board);
    /* Only a level that may look to the end of the game plays perfectly. */
    if (free_count > min_int(params->max_depth, MOST_CELLS_TO_SOLVE))
        return lookahead_run(&search->windows, params, 0);
    struct solution solution = {0};
    if (book_find(game, &solution))
        return decision_of(game, solution, free_count);

    /* Among moves of one outcome, the evaluation knows which gives the enemy most to get wrong. */
    int64_t last_node = limit->max_nodes;
    int64_t one_percent = (last_node - limit->nodes) / 100;
    search_limit_allow(limit, min64(GUESS_NODES, one_percent * GUESS_PERCENT));
    struct engine_decision guess = lookahead_run(&search->windows, params, 0);
    if (guess.forced_plies != 0)
        return guess;

    search_limit_allow(limit, one_percent * (SOLVER_PERCENT - GUESS_PERCENT));
    const struct solver_goal goal = {guess.cell, SOLVER_PERCENT,
                                     limit->request->is_analysis ? INT64_MAX : LENGTH_NODES};
    if (solver_run(params, goal, &solution) && solution.is_known) {
        struct engine_decision solved = decision_of(game, solution, free_count);
        if (solved.is_drawn && limit->request->is_analysis)
            extend_draw(params, &solved.line);
        return solved;
    }
    if (solution.avoids_loss)
        return (struct engine_decision){.cell = solution.cell,
                                        .line = {1, {solution.cell}},
                                        .score = max_int(guess.score, 0),
                                        .depth = guess.depth};
    search_limit_allow(limit, last_node - limit->nodes);
    struct engine_decision decision =
        lookahead_run(&search->windows, params, solution.losing_columns);
    bool guess_loses = solution.losing_columns >> guess.cell.col & 1;
    return decision.depth < guess.depth && !guess_loses ? guess : decision;
}
