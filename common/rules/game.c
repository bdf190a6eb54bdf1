#include "common/rules/game.h"

#include "common/rules/renju.h"

void game_start_opening(struct game *game, struct variant variant, const struct opening *opening)
{
    const struct board empty = {.width = variant.width, .height = variant.height};
    *game =
        (struct game){.variant = variant, .opening = opening, .start.board = empty, .board = empty};
}

void game_start(struct game *game, struct variant variant)
{
    game_start_opening(game, variant, &OPENINGS[0]);
}

void game_start_from(struct game *game, struct variant variant, const struct board *board,
                     enum side next)
{
    const struct rule *rule = variant.rule;
    int ply = board_stone_count(board);
    while (rule_stone(rule, ply) != next || (ply > 0 && rule_stone(rule, ply - 1) == next))
        ply++;
    game_start(game, variant);
    game->start = (struct start_position){*board, ply};
    game->board = *board;
}

enum side game_stone(const struct game *game, int index)
{
    return rule_stone(game->variant.rule, game->start.ply + index);
}

enum side game_next_stone(const struct game *game)
{
    return game->result == RESULT_OPEN ? game_stone(game, game->move_count) : SIDE_NONE;
}

struct turn game_turn(const struct game *game)
{
    struct turn turn =
        opening_turn(game->opening, game->progress, game_stone(game, game->move_count));
    if (game->result != RESULT_OPEN)
        turn.seat = SEAT_NONE;
    return turn;
}

static bool run_wins(const struct game *game, struct run run, enum side side)
{
    enum winning_run wins = game->variant.rule->wins[side];
    if (run.length != game->variant.k)
        return run.length > game->variant.k && overline_wins(wins);
    return !blocked_ends_matter(wins) ||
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
    return rule_has_fouls(game->variant.rule) && game_next_stone(game) == SIDE_O;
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
    if (!zone_contains(game_turn(game).zone, &game->board, cell))
        return MOVE_OUTSIDE_ZONE;
    return next_stone_can_foul(game) ? foul_verdicts[renju_foul(&game->board, cell)] : MOVE_OK;
}

static bool has_legal_move(const struct game *game)
{
    if (!next_stone_can_foul(game))
        return !board_is_full(&game->board);
    for (int col = 0; col < game->board.width; col++)
        for (int row = 0; row < game->board.height; row++)
            if (game_check(game, cell_at(col, row)) == MOVE_OK)
                return true;
    return false;
}

/* Adds a legal act to the log, and makes it happen. */
static void perform(struct game *game, struct act act)
{
    enum side stone = game_stone(game, game->move_count);
    game->progress = opening_advance(game->opening, game->progress, stone, act);
    game->acts[game->act_count++] = act;
    switch ((enum act_kind)act.kind) {
    case ACT_STONE:
        board_set(&game->board, act.cell, stone);
        game->move_count++;
        break;
    case ACT_CHOICE:
        break;
    }
}

bool game_choose(struct game *game, enum choice choice)
{
    struct turn turn = game_turn(game);
    if (turn.seat == SEAT_NONE || !turn.may_choose || choice > CHOICE_MORE ||
        (choice == CHOICE_MORE && !turn.may_ask_more))
        return false;
    perform(game, (struct act){.kind = ACT_CHOICE, .choice = (uint8_t)choice});
    return true;
}

enum move_verdict game_play(struct game *game, struct cell cell)
{
    enum move_verdict verdict = game_check(game, cell);
    if (verdict != MOVE_OK)
        return verdict;
    enum side side = game_next_stone(game);
    if (game_turn(game).may_choose)
        game_choose(game, side == SIDE_O ? CHOICE_O : CHOICE_X);
    perform(game, (struct act){.kind = ACT_STONE, .cell = cell});
    if (game_wins_at(game, cell, side))
        game->result = result_win_for(side);
    else if (!has_legal_move(game))
        game->result = RESULT_DRAW;
    return MOVE_OK;
}

bool game_replay(struct game *game, const struct cell *moves, int move_count,
                 struct choices choices)
{
    /* The script says where among the moves each choice was made. */
    for (int moved = 0, chosen = 0; moved < move_count || chosen < choices.count;) {
        bool played = game_turn(game).may_choose
                          ? chosen < choices.count && chosen < OPENING_MAX_CHOICES &&
                                game_choose(game, (enum choice)choices.made[chosen++])
                          : moved < move_count && game_play(game, moves[moved++]) == MOVE_OK;
        if (!played)
            return false;
    }
    return true;
}

/* Where in the log the move with this index is. Other acts come early, so the search is short. */
static int act_of_move(const struct game *game, int index)
{
    int at = index;
    for (int i = 0, others = game->act_count - game->move_count; others > 0 && i <= at; i++) {
        if (game->acts[i].kind != ACT_STONE) {
            others--;
            at++;
        }
    }
    return at;
}

void game_rewind(struct game *game, int move_count)
{
    if (move_count >= game->move_count)
        return;
    /* Replaying needs no way to reverse each kind of act. */
    int kept = act_of_move(game, move_count);
    game->board = game->start.board;
    game->progress = (struct opening_progress){0};
    game->result = RESULT_OPEN;
    game->move_count = game->act_count = 0;
    for (int i = 0; i < kept; i++)
        perform(game, game->acts[i]);
}

struct cell game_move(const struct game *game, int index)
{
    return game->acts[act_of_move(game, index)].cell;
}

enum seat game_mover(const struct game *game, int index)
{
    const struct opening *opening = game->opening;
    struct opening_progress progress = {0};
    int end = act_of_move(game, index);
    for (int i = 0, moves = 0; i < end && progress.step < opening->step_count; i++) {
        progress = opening_advance(opening, progress, game_stone(game, moves), game->acts[i]);
        moves += game->acts[i].kind == ACT_STONE;
    }
    return opening_turn(opening, progress, game_stone(game, index)).seat;
}

void game_moves(const struct game *game, struct cell_list *moves)
{
    moves->count = 0;
    for (int i = 0; i < game->act_count; i++)
        if (game->acts[i].kind == ACT_STONE)
            moves->cells[moves->count++] = game->acts[i].cell;
}

struct choices game_choices(const struct game *game)
{
    struct choices choices = {0};
    for (int i = 0; i < game->act_count && i < OPENING_MAX_STEPS; i++)
        if (game->acts[i].kind == ACT_CHOICE)
            choices.made[choices.count++] = game->acts[i].choice;
    return choices;
}

bool game_leads_to(const struct game *earlier, const struct game *later)
{
    if (earlier->act_count > later->act_count)
        return false;
    for (int i = 0; i < earlier->act_count; i++)
        if (!act_equal(earlier->acts[i], later->acts[i]))
            return false;
    return true;
}

void game_winning_cells(const struct game *game, struct cell_list *cells)
{
    cells->count = 0;
    enum side winner = result_winner(game->result);
    if (winner == SIDE_NONE)
        return;

    struct board lines = {.width = game->board.width, .height = game->board.height};
    struct cell last = game_move(game, game->move_count - 1);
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

void game_forbidden(const struct game *game, struct cell_list *cells)
{
    if (zone_is_everywhere(game_turn(game).zone)) {
        game_fouls(game, cells);
        return;
    }
    cells->count = 0;
    for (int col = 0; col < game->board.width; col++) {
        for (int row = 0; row < game->board.height; row++) {
            struct cell cell = cell_at(col, row);
            if (board_is_free(&game->board, cell) && game_check(game, cell) != MOVE_OK)
                cells->cells[cells->count++] = cell;
        }
    }
}
