/* The part of the referee that refuses an act, and says what to do instead. */
#include "common/match/step.h"
#include "common/rules/notation.h"

bool refuse_game_over(struct refusal *refusal)
{
    return refuse(refusal, ERROR_GAME_OVER, "The game is over; rematch asks for another.");
}

/* What the player must do, to follow "it is your turn to". */
static const char *duty(struct turn turn)
{
    if (turn.may_declare)
        return "declare how many fifth stones are to be proposed, as in declare 3";
    if (turn.may_pick)
        return "pick one of the proposed cells, with pick CELL";
    if (!turn.may_move)
        return "propose the fifth stones, all in one line";
    return "place a stone";
}

static bool refuse_by_zone(const struct match *match, struct cell cell, struct refusal *refusal)
{
    struct zone zone = match_turn(match).zone;
    struct cell centre = board_centre(&match->game.board);
    int reach = zone.farthest;
    if (reach == 0)
        return refuse(refusal, ERROR_FORBIDDEN, "opening: the first stone goes on the centre, %s.",
                      cell_name(centre).text);
    if (zone.nearest > 0)
        return refuse(refusal, ERROR_FORBIDDEN,
                      "opening: %s is too near; this stone goes at least %d steps from %s.",
                      cell_name(cell).text, zone.nearest, cell_name(centre).text);
    return refuse(refusal, ERROR_FORBIDDEN,
                  "opening: %s is too far; this stone goes in the central %dx%d, from %s to %s.",
                  cell_name(cell).text, 2 * reach + 1, 2 * reach + 1,
                  cell_name(cell_at(centre.col - reach, centre.row - reach)).text,
                  cell_name(cell_at(centre.col + reach, centre.row + reach)).text);
}

static bool refuse_foul(const char *kind, struct cell cell, struct refusal *refusal)
{
    return refuse(refusal, ERROR_FORBIDDEN, "%s: %s is a foul for o in renju; play elsewhere.",
                  kind, cell_name(cell).text);
}

static bool refuse_off_board(const struct board *board, struct cell cell, struct refusal *refusal)
{
    struct cell_name last = cell_name(cell_at(board->width - 1, board->height - 1));
    if (cell.col >= board->width)
        return refuse(refusal, ERROR_OFF_BOARD,
                      "There is no column %c; this board runs from a1 to %s.", 'a' + cell.col,
                      last.text);
    return refuse(refusal, ERROR_OFF_BOARD, "There is no such row; this board runs from a1 to %s.",
                  last.text);
}

static bool refuse_occupied(const struct board *board, struct cell cell, struct refusal *refusal)
{
    return refuse(refusal, ERROR_OCCUPIED, "%s is taken by %s; pick a free cell.",
                  cell_name(cell).text, side_name(board_stone(board, cell)));
}

static bool refuse_drop(const struct game *game, struct cell cell, struct refusal *refusal)
{
    struct cell column = cell_at(cell.col, ROW_LOWEST_FREE);
    if (game_check(game, column) == MOVE_OK)
        return refuse(refusal, ERROR_FORBIDDEN,
                      "gravity: a stone in that column lands on %s; name the column alone, %s.",
                      cell_name(game_landing(game, column)).text, cell_name(column).text);
    return refuse(refusal, cell.row == ROW_LOWEST_FREE ? ERROR_OCCUPIED : ERROR_FORBIDDEN,
                  "%s %s is full; pick another.",
                  cell.row == ROW_LOWEST_FREE ? "Column" : "gravity: column",
                  cell_name(column).text);
}

static bool check_stone(const struct match *match, struct cell cell, struct refusal *refusal)
{
    const struct board *board = &match->game.board;
    switch (game_check(&match->game, cell)) {
    case MOVE_OK:
        break;
    case MOVE_OUTSIDE_ZONE:
        return refuse_by_zone(match, cell, refusal);
    case MOVE_GAME_OVER:
        return refuse_game_over(refusal);
    case MOVE_OFF_BOARD:
        return refuse_off_board(board, cell, refusal);
    case MOVE_OCCUPIED:
        return refuse_occupied(board, cell, refusal);
    case MOVE_DOUBLE_THREE:
        return refuse_foul("double-three", cell, refusal);
    case MOVE_DOUBLE_FOUR:
        return refuse_foul("double-four", cell, refusal);
    case MOVE_OVERLINE:
        return refuse_foul("overline", cell, refusal);
    case MOVE_NOT_NOW:
    case MOVE_NOT_PROPOSED:
        return refuse(refusal, ERROR_FORBIDDEN, "opening: %s was not proposed; pick one that was.",
                      cell_name(cell).text);
    case MOVE_COLUMN_FULL:
    case MOVE_NOT_LANDING:
        return refuse_drop(&match->game, cell, refusal);
    }
    return true;
}

static bool check_proposal(const struct match *match, const struct proposal *proposal,
                           struct refusal *refusal)
{
    struct turn turn = match_turn(match);
    struct proposal_check check = game_check_proposal(&match->game, proposal);
    switch (check.verdict) {
    case PROPOSAL_OK:
        break;
    case PROPOSAL_NOT_NOW:
        return refuse(refusal, ERROR_USAGE, "No cells can be proposed now; it is your turn to %s.",
                      duty(turn));
    case PROPOSAL_WRONG_COUNT:
        return refuse(refusal, ERROR_USAGE, "Propose exactly %d %s in one line, not %d.",
                      turn.propose_count, turn.propose_count == 1 ? "cell" : "cells",
                      proposal->count);
    case PROPOSAL_OFF_BOARD:
        return refuse_off_board(&match->game.board, check.cell, refusal);
    case PROPOSAL_OCCUPIED:
        return refuse_occupied(&match->game.board, check.cell, refusal);
    case PROPOSAL_REPEATED:
        return refuse(refusal, ERROR_FORBIDDEN, "repeated: %s is proposed twice; replace one.",
                      cell_name(check.cell).text);
    case PROPOSAL_SYMMETRIC:
        return refuse(refusal, ERROR_FORBIDDEN,
                      "symmetric: %s and %s make the same shape; replace one of them.",
                      cell_name(check.twin).text, cell_name(check.cell).text);
    }
    return true;
}

static bool check_choice(struct turn turn, enum choice choice, struct refusal *refusal)
{
    if (!turn.may_choose)
        return refuse(refusal, ERROR_USAGE,
                      "There is no side to choose now; it is your turn to %s.", duty(turn));
    return choice != CHOICE_MORE || turn.may_ask_more ||
           refuse(refusal, ERROR_USAGE, "No more stones can be asked for; choose o or choose x.");
}

static bool check_declaration(struct turn turn, int count, struct refusal *refusal)
{
    if (!turn.may_declare)
        return refuse(refusal, ERROR_USAGE,
                      "There is nothing to declare now; it is your turn to %s.", duty(turn));
    return (count >= 1 && count <= DECLARATION_MAX) ||
           refuse(refusal, ERROR_USAGE, "Declare from 1 to %d fifth stones.", DECLARATION_MAX);
}

static bool check_pass(const struct match *match, struct refusal *refusal)
{
    if (!match->terms.opening->is_championship)
        return refuse(refusal, ERROR_DENIED,
                      "Passing is for renju with opening=taraguchi10 or opening=soosyrv8.");
    return match_turn(match).may_pass ||
           refuse(refusal, ERROR_DENIED,
                  "Nobody may pass until six stones are down; it is your turn to %s.",
                  duty(match_turn(match)));
}

bool match_check_act(const struct match *match, const struct action *action,
                     struct refusal *refusal)
{
    struct turn turn = match_turn(match);
    if (turn.seat == SEAT_NONE)
        return refuse_game_over(refusal);
    if (turn.seat != action->seat)
        return refuse(refusal, ERROR_NOT_YOUR_TURN, "It is %s's turn; wait for yours.",
                      match->names[turn.seat]);
    if (action->kind == ACTION_CHOOSE)
        return check_choice(turn, action->choice, refusal);
    if (action->kind == ACTION_DECLARE)
        return check_declaration(turn, action->declared, refusal);
    if (action->kind == ACTION_PROPOSE)
        return check_proposal(match, &action->proposal, refusal);
    if (action->kind == ACTION_PASS)
        return check_pass(match, refusal);
    if (action->kind == ACTION_PICK && !turn.may_pick)
        return refuse(refusal, ERROR_USAGE, "There is nothing to pick now; it is your turn to %s.",
                      duty(turn));
    if (action->kind == ACTION_MOVE && !turn.may_move)
        return refuse(refusal, ERROR_FORBIDDEN, "opening: it is your turn to %s.", duty(turn));
    return check_stone(match, action->cell, refusal);
}

bool match_check_move(const struct match *match, enum seat seat, struct cell cell,
                      struct refusal *refusal)
{
    return match_check_act(match, &(struct action){.kind = ACTION_MOVE, .seat = seat, .cell = cell},
                           refusal);
}
