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
    game->start = (struct start_position){.board = *board, .ply = ply};
    game->board = *board;
}

void game_start_with_pairs(struct game *game, const uint8_t pairs[2])
{
    for (enum side side = SIDE_O; side <= SIDE_X; side++)
        game->pairs[side] = game->start.pairs[side] = pairs[side];
}

static enum side stone_at_ply(const struct game *game)
{
    return rule_stone(game->variant.rule, game_ply(game));
}

enum side game_next_stone(const struct game *game)
{
    return game->result == RESULT_OPEN ? stone_at_ply(game) : SIDE_NONE;
}

struct turn game_turn(const struct game *game)
{
    struct turn turn = opening_turn(game->opening, game->progress, stone_at_ply(game));
    if (game->result != RESULT_OPEN)
        return (struct turn){
            .seat = SEAT_NONE, .zone = turn.zone, .settled = turn.settled, .swapped = turn.swapped};
    if (rule_has_captures(game->variant.rule) && game_ply(game) == 0)
        turn.zone = (struct zone){0, 0};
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

static enum move_verdict check_foul(const struct game *game, struct cell cell)
{
    static const enum move_verdict verdicts[] = {
        [FOUL_NONE] = MOVE_OK,
        [FOUL_DOUBLE_THREE] = MOVE_DOUBLE_THREE,
        [FOUL_DOUBLE_FOUR] = MOVE_DOUBLE_FOUR,
        [FOUL_OVERLINE] = MOVE_OVERLINE,
    };
    return next_stone_can_foul(game) ? verdicts[renju_foul(&game->board, cell)] : MOVE_OK;
}

struct cell game_landing(const struct game *game, struct cell cell)
{
    if (cell.row != ROW_LOWEST_FREE || !rule_has_gravity(game->variant.rule))
        return cell;
    cell.row = 0;
    while (cell.row < game->board.height - 1 && board_stone(&game->board, cell) != SIDE_NONE)
        cell.row++;
    return cell;
}

static enum move_verdict check_drop(const struct game *game, struct cell cell)
{
    struct cell landing = game_landing(game, cell_at(cell.col, ROW_LOWEST_FREE));
    if (cell.row == ROW_LOWEST_FREE)
        return board_is_free(&game->board, landing) ? MOVE_OK : MOVE_COLUMN_FULL;
    return cell_equal(cell, landing) && board_is_free(&game->board, cell) ? MOVE_OK
                                                                          : MOVE_NOT_LANDING;
}

enum move_verdict game_check(const struct game *game, struct cell cell)
{
    if (game->result != RESULT_OPEN)
        return MOVE_GAME_OVER;
    if (!board_contains(&game->board, game_landing(game, cell)))
        return MOVE_OFF_BOARD;
    if (rule_has_gravity(game->variant.rule))
        return check_drop(game, cell);
    struct turn turn = game_turn(game);
    if (!turn.may_move && !turn.may_pick)
        return MOVE_NOT_NOW;
    if (!board_is_free(&game->board, cell))
        return MOVE_OCCUPIED;
    if (turn.may_pick) {
        const struct proposal proposal = game_proposal(game);
        return proposal_has(&proposal, cell) ? MOVE_OK : MOVE_NOT_PROPOSED;
    }
    if (!zone_contains(turn.zone, &game->board, cell))
        return MOVE_OUTSIDE_ZONE;
    return game->variant.fouls_lose ? MOVE_OK : check_foul(game, cell);
}

/* Nobody is made to foul: with only fouls left, o passes if that is allowed, or else it is a draw.
 */
static bool can_go_on(const struct game *game)
{
    if (!next_stone_can_foul(game) || game->opening->is_championship)
        return !board_is_full(&game->board);
    struct zone zone = game_turn(game).zone;
    for (int col = 0; col < game->board.width; col++) {
        for (int row = 0; row < game->board.height; row++) {
            struct cell cell = cell_at(col, row);
            if (board_is_free(&game->board, cell) && zone_contains(zone, &game->board, cell) &&
                check_foul(game, cell) == MOVE_OK)
                return true;
        }
    }
    return false;
}

static void capture_around(struct game *game, struct cell cell, enum side side)
{
    uint8_t ways = capture_ways(&game->board, cell, side);
    if (!ways)
        return;
    struct cell_list taken;
    capture_cells(cell, ways, &taken);
    for (int i = 0; i < taken.count; i++)
        board_set(&game->board, taken.cells[i], SIDE_NONE);
    game->pairs[side] += (uint8_t)capture_pair_count(ways);
    game->captures[game->capture_count++] = (struct capture){(int16_t)game->move_count, ways};
}

/* Adds a legal act to the log, and makes it happen. */
static void perform(struct game *game, struct act act)
{
    enum side stone = stone_at_ply(game);
    game->progress = opening_advance(game->opening, game->progress, stone, act);
    game->log[game->act_count++] = act_pack(act);
    switch ((enum act_kind)act.kind) {
    case ACT_STONE:
        board_set(&game->board, act.cell, stone);
        if (rule_has_captures(game->variant.rule))
            capture_around(game, act.cell, stone);
        game->move_count++;
        break;
    case ACT_PASS:
        game->pass_count++;
        break;
    case ACT_CHOICE:
    case ACT_DECLARATION:
    case ACT_PROPOSAL:
        break;
    }
}

static void end(struct game *game, enum result result, enum ending ending)
{
    game->result = result;
    game->ending = ending;
}

bool game_choose(struct game *game, enum choice choice)
{
    struct turn turn = game_turn(game);
    if (!turn.may_choose || choice > CHOICE_MORE || (choice == CHOICE_MORE && !turn.may_ask_more))
        return false;
    perform(game, (struct act){.kind = ACT_CHOICE, .choice = (uint8_t)choice});
    return true;
}

enum move_verdict game_play(struct game *game, struct cell cell)
{
    enum move_verdict verdict = game_check(game, cell);
    if (verdict != MOVE_OK)
        return verdict;
    cell = game_landing(game, cell);
    enum side side = game_next_stone(game);
    bool is_foul = game->variant.fouls_lose && check_foul(game, cell) != MOVE_OK;
    game_choose(game, choice_of_side(side));
    perform(game, (struct act){.kind = ACT_STONE, .cell = cell});
    if (is_foul)
        end(game, result_win_for(side_other(side)), ENDING_FOUL);
    else if (game_wins_at(game, cell, side))
        end(game, result_win_for(side), ENDING_LINE);
    else if (game->pairs[side] >= PAIRS_TO_WIN)
        end(game, result_win_for(side), ENDING_CAPTURES);
    else if (!can_go_on(game))
        end(game, RESULT_DRAW, ENDING_FULL);
    return MOVE_OK;
}

bool game_declare(struct game *game, int count)
{
    if (!game_turn(game).may_declare || count < 1 || count > DECLARATION_MAX)
        return false;
    perform(game, (struct act){.kind = ACT_DECLARATION, .declared = (uint8_t)count});
    return true;
}

bool game_pass(struct game *game)
{
    if (!game_turn(game).may_pass)
        return false;
    bool is_second = game_act_at(game, game->act_count - 1).kind == ACT_PASS;
    perform(game, (struct act){.kind = ACT_PASS});
    if (is_second)
        end(game, RESULT_DRAW, ENDING_PASSED);
    return true;
}

struct proposal_check game_check_proposal(const struct game *game, const struct proposal *proposal)
{
    int wanted = game->progress.proposed ? 0 : game_turn(game).propose_count;
    if (!wanted || proposal->count != wanted)
        return (struct proposal_check){.verdict = wanted ? PROPOSAL_WRONG_COUNT : PROPOSAL_NOT_NOW};
    struct proposal_check check = {.verdict = PROPOSAL_OK};
    struct proposal so_far = *proposal;
    for (so_far.count = 0; so_far.count < wanted && check.verdict == PROPOSAL_OK; so_far.count++)
        check = proposal_check_next(&so_far, &game->board, proposal->cells[so_far.count]);
    return check;
}

bool game_propose(struct game *game, const struct proposal *proposal)
{
    if (game_check_proposal(game, proposal).verdict != PROPOSAL_OK)
        return false;
    game_choose(game, choice_of_side(game_next_stone(game)));
    for (int i = 0; i < proposal->count; i++)
        perform(game, (struct act){.kind = ACT_PROPOSAL, .cell = proposal->cells[i]});
    return true;
}

static bool propose_one(struct game *game, struct cell cell)
{
    const struct proposal so_far = game_proposal(game);
    if (!game_turn(game).propose_count ||
        proposal_check_next(&so_far, &game->board, cell).verdict != PROPOSAL_OK)
        return false;
    perform(game, (struct act){.kind = ACT_PROPOSAL, .cell = cell});
    return true;
}

bool game_act(struct game *game, struct act act)
{
    if (act.kind != ACT_CHOICE && game_turn(game).may_choose)
        return false;
    switch ((enum act_kind)act.kind) {
    case ACT_STONE:
        return game_play(game, act.cell) == MOVE_OK;
    case ACT_CHOICE:
        return game_choose(game, (enum choice)act.choice);
    case ACT_DECLARATION:
        return game_declare(game, act.declared);
    case ACT_PROPOSAL:
        return propose_one(game, act.cell);
    case ACT_PASS:
        return game_pass(game);
    }
    return false;
}

void game_rewind_acts(struct game *game, int act_count)
{
    if (act_count >= game->act_count)
        return;
    /* Replaying needs no way to reverse each kind of act. */
    game->board = game->start.board;
    game->progress = (struct opening_progress){0};
    end(game, RESULT_OPEN, ENDING_NONE);
    game->move_count = game->act_count = 0;
    game->pass_count = game->capture_count = 0;
    game_start_with_pairs(game, game->start.pairs);
    for (int i = 0; i < act_count; i++)
        perform(game, game_act_at(game, i));
}

void game_rewind(struct game *game, int move_count)
{
    if (move_count < game->move_count)
        game_rewind_acts(game, game_act_of_move(game, move_count));
}

void game_winning_cells(const struct game *game, struct cell_list *cells)
{
    cells->count = 0;
    if (game->ending != ENDING_LINE)
        return;

    enum side winner = result_winner(game->result);
    struct board lines = {.width = game->board.width, .height = game->board.height};
    struct cell last = game_move(game, game->move_count - 1);
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        struct run run = board_run(&game->board, last, DIRECTIONS[i], winner);
        if (run_wins(game, run, winner))
            for (int step = 0; step < run.length; step++)
                board_set(&lines, cell_step(run.first, run.direction, step), winner);
    }
    board_list_stones(&lines, winner, cells);
}

/* The free cells that `check` refuses. */
static void list_refused(const struct game *game,
                         enum move_verdict (*check)(const struct game *, struct cell),
                         struct cell_list *cells)
{
    for (int col = 0; col < game->board.width; col++) {
        for (int row = 0; row < game->board.height; row++) {
            struct cell cell = cell_at(col, row);
            if (board_is_free(&game->board, cell) && check(game, cell) != MOVE_OK)
                cells->cells[cells->count++] = cell;
        }
    }
}

void game_fouls(const struct game *game, struct cell_list *cells)
{
    cells->count = 0;
    if (next_stone_can_foul(game) && !game->variant.fouls_lose)
        list_refused(game, check_foul, cells);
}

void game_forbidden(const struct game *game, struct cell_list *cells)
{
    struct turn turn = game_turn(game);
    cells->count = 0;
    if (turn.may_move && zone_is_everywhere(turn.zone) && !rule_has_gravity(game->variant.rule))
        game_fouls(game, cells);
    else if (turn.may_move)
        list_refused(game, game_check, cells);
}
