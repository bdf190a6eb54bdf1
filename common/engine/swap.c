#include "common/engine/swap.h"

#include <stdlib.h>

#include "common/base/number.h"
#include "common/engine/fifths.h"

enum {
    EVEN_SCORE = 30,
    CASUAL_REACH = 2,
    BALANCING_REACH = 6,
    CANDIDATES = 80,

    /* The first stones of a championship opening settle little, as more swaps are to come. */
    EARLY_STONES = 3,
    EARLY_CANDIDATES = 5, /* few, or every game would open alike */
    EARLY_NODES = 100000,
};

static bool is_early(const struct game *game, int stones)
{
    return game->opening->is_championship && stones <= EARLY_STONES;
}

static struct engine_decision choose(const struct opening_search *opening, struct turn turn)
{
    const struct game *game = opening->params->game;
    struct game plain;
    struct search_params params = *opening->params;
    game_without_opening(&plain, game);
    params.game = &plain;
    int64_t nodes =
        min64(opening->nodes, is_early(game, game->move_count) ? EARLY_NODES : INT64_MAX);
    struct engine_decision decision = opening->search(opening->context, &params, nodes);

    enum side next = game_next_stone(game);
    decision.act = ACT_CHOICE;
    if (turn.may_ask_more && abs(decision.score) < EVEN_SCORE)
        decision.choice = CHOICE_MORE;
    else
        decision.choice = choice_of_side(decision.score >= 0 ? next : side_other(next));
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

/* The opponent will take the better side, so the stone should leave none. */
static struct engine_decision balance(const struct opening_search *opening)
{
    const struct game *game = opening->params->game;
    bool early = is_early(game, game->move_count + 1);
    struct cell_list cells = {0};
    struct shortlist list = {0};
    list_cells(opening->params, BALANCING_REACH, &cells);
    for (int i = 0; i < min_int(cells.count, early ? EARLY_CANDIDATES : CANDIDATES); i++)
        shortlist_add(&list, cells.cells[i]);
    if (list.count > 1)
        shortlist_rank(&list, opening, game, AIM_EVEN, 1,
                       min64(shortlist_nodes(opening), early ? EARLY_NODES : INT64_MAX));
    return (struct engine_decision){
        .cell = list.all[0].cell, .score = list.all[0].score, .depth = 1};
}

static struct engine_decision place(const struct opening_search *opening)
{
    /* Only a stone before a choice needs care. The first may stray: the edge evens things. */
    const struct game *game = opening->params->game;
    struct cell_list cells = {0};
    list_cells(opening->params, game->move_count == 0 ? game->board.width / 3 : CASUAL_REACH,
               &cells);
    struct game next = *game;
    game_play(&next, cells.cells[0]);
    struct turn turn = game_turn(&next);
    if (turn.may_declare || turn.propose_count > 0)
        return fifths_place_fourth(opening, turn);
    return turn.may_choose ? balance(opening) : (struct engine_decision){.cell = cells.cells[0]};
}

struct engine_decision swap_decide(const struct opening_search *opening)
{
    struct turn turn = game_turn(opening->params->game);
    if (turn.may_declare)
        return fifths_declare(opening);
    if (turn.may_pick)
        return fifths_pick(opening);
    if (turn.propose_count > 0)
        return fifths_propose(opening, turn);
    return turn.may_choose ? choose(opening, turn) : place(opening);
}
