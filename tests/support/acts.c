#include "tests/support/acts.h"

#include "common/wire/act_text.h"
#include "tests/support/check.h"

static struct cell any_cell(const struct board *board, struct random *random)
{
    return cell_at(random_below(random, board->width), random_below(random, board->height));
}

struct action random_act(const struct game *game, struct random *random)
{
    struct turn turn = game_turn(game);
    struct action action = {.kind = ACTION_MOVE, .seat = turn.seat};
    if (turn.may_choose && random_below(random, 2)) {
        action.kind = ACTION_CHOOSE;
        action.choice = random_below(random, turn.may_ask_more ? 3 : 2);
    } else if (turn.may_declare) {
        action.kind = ACTION_DECLARE;
        action.declared = 1 + random_below(random, DECLARATION_MAX);
    } else if (turn.propose_count && (!turn.may_move || random_below(random, 2))) {
        action.kind = ACTION_PROPOSE;
        for (struct proposal *cells = &action.proposal; cells->count < turn.propose_count;) {
            struct cell cell = any_cell(&game->board, random);
            if (proposal_check_next(cells, &game->board, cell).verdict == PROPOSAL_OK)
                cells->cells[cells->count++] = cell;
        }
    } else if (turn.may_pass && random_below(random, 3) == 0) {
        action.kind = ACTION_PASS;
    } else {
        action.kind = turn.may_pick ? ACTION_PICK : ACTION_MOVE;
        do
            action.cell = any_cell(&game->board, random);
        while (game_check(game, action.cell) != MOVE_OK);
    }
    return action;
}

const char *random_act_text(const struct game *game, struct random *random)
{
    struct action action = random_act(game, random);
    struct text text = {0};
    act_write(&text, &action);
    return keep(text.bytes);
}
