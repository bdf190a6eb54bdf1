/* The typed commands that add to a game's log. */
#include <string.h>

#include "client/session/draft.h"
#include "client/session/typed_cells.h"
#include "client/session/typed_command.h"
#include "common/base/number.h"

static bool read_moves(struct session *session, const char *text, struct cell_list *cells)
{
    struct model *model = &session->model;
    struct problem problem = {"There is no game yet."};
    if (model->has_game && typed_moves_read(text, &model->match.game, cells, &problem))
        return true;
    model_note(model, NOTE_ERROR, "%s", problem.text);
    return false;
}

void run_move(struct session *session, const struct typed_command *command, char *rest)
{
    struct cell_list cells;
    if (!rest[0])
        complain(session, command);
    else if (model_your_turn(&session->model).may_declare && !rest[strspn(rest, "0123456789")])
        run_declare(session, command, rest);
    else if (!read_moves(session, rest, &cells))
        return;
    else if (!model_is_drafting(&session->model))
        session_queue_moves(session, &cells);
    else
        for (int i = 0; i < cells.count; i++)
            draft_toggle(session, cells.cells[i]);
}

void run_choose(struct session *session, const struct typed_command *command, char *rest)
{
    struct action action = {.kind = ACTION_CHOOSE};
    if (choice_parse(rest, &action.choice))
        session_act(session, action);
    else
        complain(session, command);
}

void run_swap(struct session *session, const struct typed_command *command, char *rest)
{
    const struct model *model = &session->model;
    enum side side = model->has_game ? match_side_of(&model->match, model->you) : SIDE_O;
    if (strcmp(command->verb, "swap") == 0)
        side = side_other(side);
    if (rest[0])
        complain(session, command);
    else
        session_act(session,
                    (struct action){.kind = ACTION_CHOOSE, .choice = choice_of_side(side)});
}

void run_declare(struct session *session, const struct typed_command *command, char *rest)
{
    int64_t count;
    if (number_parse(rest, 0, INT32_MAX, &count))
        session_act(session, (struct action){.kind = ACTION_DECLARE, .declared = (int)count});
    else
        complain(session, command);
}

void run_propose(struct session *session, const struct typed_command *command, char *rest)
{
    (void)command;
    struct cell_list cells;
    if (!rest[0])
        draft_send(session);
    else if (read_moves(session, rest, &cells))
        draft_propose(session, &cells);
}

void run_pick(struct session *session, const struct typed_command *command, char *rest)
{
    struct cell_list cells = {0};
    if (rest[0] && !read_moves(session, rest, &cells))
        return;
    if (cells.count == 1)
        session_act(session, (struct action){.kind = ACTION_PICK, .cell = cells.cells[0]});
    else
        complain(session, command);
}
