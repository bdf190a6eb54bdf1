#include "common/rules/game.h"

#include "common/rules/renju.h"

void game_start(struct game *game, struct variant variant)
{
    *game = (struct game){
        .variant = variant,
        .board = {.width = variant.width, .height = variant.height},
    };
}

enum side game_next_stone(const struct game *game)
{
    if (game->result != RESULT_OPEN)
        return SIDE_NONE;
    return rule_stone(game->variant.rule, game->move_count);
}

static bool run_wins(const struct game *game, struct run run, enum side side)
{
    enum winning_run wins = game->variant.rule->wins[side];
    if (run.length != game->variant.k)
        return run.length > game->variant.k && wins != RUN_EXACTLY_K;
    return wins != RUN_UNBLOCKED ||
           board_stone(&game->board, run_before(run)) != side_other(side) ||
           board_stone(&game->board, run_after(run)) != side_other(side);
}

bool game_wins_at(const struct game *game, struct cell cell, enum side side)
{
    for (int i = 0; i < DIRECTION_COUNT; i++)
        if (run_wins(game, board_run(&game->board, cell, DIRECTIONS[i], side), side))
            return true;
    return false;
}

static bool next_stone_can_foul(const struct game *game)
{
    return game->variant.rule->o_has_fouls && game_next_stone(game) == SIDE_O;
}

enum move_verdict game_check(const struct game *game, struct cell cell)
{
    static const enum move_verdict foul_verdicts[] = {
        [FOUL_NONE] = MOVE_OK,
        [FOUL_DOUBLE_THREE] = MOVE_DOUBLE_THREE,
        [FOUL_DOUBLE_FOUR] = MOVE_DOUBLE_FOUR,
        [FOUL_OVERLINE] = MOVE_OVERLINE,
    };
    if (game->result != RESULT_OPEN)
        return MOVE_GAME_OVER;
    if (!board_contains(&game->board, cell))
        return MOVE_OFF_BOARD;
    if (!board_is_free(&game->board, cell))
        return MOVE_OCCUPIED;
    return next_stone_can_foul(game) ? foul_verdicts[renju_foul(&game->board, cell)] : MOVE_OK;
}

static bool has_legal_move(const struct game *game)
{
    if (!next_stone_can_foul(game))
        return game->move_count < game->board.width * game->board.height;
    for (int col = 0; col < game->board.width; col++)
        for (int row = 0; row < game->board.height; row++)
            if (game_check(game, cell_at(col, row)) == MOVE_OK)
                return true;
    return false;
}

enum move_verdict game_play(struct game *game, struct cell cell)
{
    enum move_verdict verdict = game_check(game, cell);
    if (verdict != MOVE_OK)
        return verdict;

    enum side side = game_next_stone(game);
    board_set(&game->board, cell, side);
    game->moves[game->move_count++] = cell;
    if (game_wins_at(game, cell, side))
        game->result = result_win_for(side);
    else if (!has_legal_move(game))
        game->result = RESULT_DRAW;
    return MOVE_OK;
}

void game_rewind(struct game *game, int move_count)
{
    while (game->move_count > move_count) {
        board_set(&game->board, game->moves[--game->move_count], SIDE_NONE);
        game->result = RESULT_OPEN;
    }
}

void game_winning_cells(const struct game *game, struct cell_list *cells)
{
    cells->count = 0;
    enum side winner = result_winner(game->result);
    if (winner == SIDE_NONE)
        return;

    struct board lines = {.width = game->board.width, .height = game->board.height};
    struct cell last = game->moves[game->move_count - 1];
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        struct run run = board_run(&game->board, last, DIRECTIONS[i], winner);
        if (run_wins(game, run, winner))
            for (int step = 0; step < run.length; step++)
                board_set(&lines, cell_step(run.first, run.direction, step), winner);
    }
    for (int col = 0; col < lines.width; col++)
        for (int row = 0; row < lines.height; row++)
            if (board_stone(&lines, cell_at(col, row)) == winner)
                cells->cells[cells->count++] = cell_at(col, row);
}

void game_fouls(const struct game *game, struct cell_list *cells)
{
    cells->count = 0;
    if (!next_stone_can_foul(game))
        return;
    for (int col = 0; col < game->board.width; col++) {
        for (int row = 0; row < game->board.height; row++) {
            struct cell cell = cell_at(col, row);
            if (board_is_free(&game->board, cell) && renju_foul(&game->board, cell) != FOUL_NONE)
                cells->cells[cells->count++] = cell;
        }
    }
}
