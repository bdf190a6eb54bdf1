#include "common/engine/swap.h"

#include <stdlib.h>

#include "common/base/number.h"

enum {
    EVEN_SCORE = 30,
    CASUAL_REACH = 2,
    BALANCING_REACH = 6,
    /* Each round keeps a quarter of the candidates, and searches them four times as long. */
    CANDIDATES = 64,
    ROUNDS = 3,
    LEAST_NODES = 100,
    MOST_NODES = 3000000,
    NODES_PER_MS = 800, /* a low guess; the clock has the last word */
};

struct engine_decision swap_choose(const struct swap_search *swap, struct turn turn)
{
    struct engine_decision decision = swap->search(swap->context, swap->params, swap->nodes);
    bool o_is_next = game_next_stone(swap->params->game) == SIDE_O;
    decision.is_choice = true;
    if (turn.may_ask_more && abs(decision.score) < EVEN_SCORE)
        decision.choice = CHOICE_MORE;
    else
        decision.choice = (decision.score >= 0) == o_is_next ? CHOICE_O : CHOICE_X;
    return decision;
}

/* The allowed cells around the first stone, or around the centre, in random order. */
static void list_cells(const struct search_params *params, int reach, struct cell_list *list)
{
    const struct board *board = &params->game->board;
    struct cell middle = board_centre(board);
    for (int i = 0; i < board->width * board->height; i++)
        if (board_stone(board, cell_at(i % board->width, i / board->width)) == SIDE_O)
            middle = cell_at(i % board->width, i / board->width);

    struct random random = {params->seed};
    list->count = 0;
    for (; list->count == 0 && reach <= BOARD_MAX; reach++) {
        for (int i = 0; i < board->width * board->height; i++) {
            struct cell cell = cell_at(i % board->width, i / board->width);
            if (abs(cell.col - middle.col) > reach || abs(cell.row - middle.row) > reach ||
                game_check(params->game, cell) != MOVE_OK)
                continue;
            int place = random_below(&random, list->count + 1);
            list->cells[list->count++] = list->cells[place];
            list->cells[place] = cell;
        }
    }
}

struct candidate {
    struct cell cell;
    int score; /* for the side that plays it */
};

/* Keeps the candidates sorted, the most even first. Stops early if the time is up. */
static void judge(const struct swap_search *swap, struct candidate *candidates, int count,
                  int64_t nodes)
{
    struct search_params params = *swap->params;
    for (int i = 0; i < count; i++) {
        struct candidate candidate = candidates[i];
        struct game game = *swap->params->game;
        game_play(&game, candidate.cell);
        params.game = &game;
        candidate.score = game.result == RESULT_OPEN
                              ? -swap->search(swap->context, &params, nodes).score
                              : ENGINE_MAX_ESTIMATE;
        if (params.limit->is_cancelled)
            return;
        int place = i;
        for (; place > 0 && abs(candidates[place - 1].score) > abs(candidate.score); place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = candidate;
    }
}

static int64_t nodes_for_balancing(const struct swap_search *swap)
{
    const struct engine_request *request = swap->params->limit->request;
    int64_t nodes = min64(swap->nodes, MOST_NODES);
    if (request->max_nodes > 0)
        nodes = min64(nodes, request->max_nodes);
    if (request->elapsed_ms && request->level >= ENGINE_MAX_LEVEL)
        nodes = min64(nodes, min64(request->budget_ms, MOST_NODES) * NODES_PER_MS);
    return nodes;
}

struct engine_decision swap_place(const struct swap_search *swap)
{
    const struct search_params *params = swap->params;
    const struct game *game = params->game;
    struct turn next =
        opening_turn(game->opening,
                     opening_advance(game->opening, game->progress, game_next_stone(game),
                                     (struct act){.kind = ACT_STONE}),
                     game_stone(game, game->move_count + 1));
    struct cell_list cells = {0};
    if (!next.may_choose) {
        /* Only the last stone needs care. The first may stray, as the edge helps to even things. */
        list_cells(params, game->move_count == 0 ? game->board.width / 3 : CASUAL_REACH, &cells);
        return (struct engine_decision){.cell = cells.cells[0]};
    }

    list_cells(params, BALANCING_REACH, &cells);
    struct candidate candidates[CANDIDATES] = {0};
    int count = min_int(cells.count, CANDIDATES);
    for (int i = 0; i < count; i++)
        candidates[i].cell = cells.cells[i];
    int64_t round_nodes = nodes_for_balancing(swap) / ROUNDS;
    for (int round = 0; round < ROUNDS && count > 1; round++, count /= 4)
        judge(swap, candidates, count, max64(round_nodes / count, LEAST_NODES));
    return (struct engine_decision){
        .cell = candidates[0].cell,
        .score = clamp_int(candidates[0].score, -ENGINE_MAX_ESTIMATE, ENGINE_MAX_ESTIMATE),
        .depth = 1,
    };
}
