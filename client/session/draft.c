#include "client/session/draft.h"

#include "common/rules/notation.h"
#include "common/words/describe.h"

static int count_wanted(const struct model *model)
{
    return model_your_turn(model).propose_count;
}

/* A screen shows all this on its board. */
static void note_draft(struct model *model)
{
    const struct proposal *chosen = &model->draft.chosen;
    struct cell_list ruled_out;
    struct text text = {0};
    model_list_ruled_out(model, &ruled_out);
    text_addf(&text, "Chosen, %d of %d%s", chosen->count, count_wanted(model),
              chosen->count ? ":" : "");
    describe_cells(&text, chosen->cells, chosen->count);
    if (model_draft_is_full(model)) {
        text_add(&text, ". Type propose to send, or undo to take one back");
    } else if (ruled_out.count) {
        text_add(&text, ". Ruled out, as symmetric:");
        describe_cells(&text, ruled_out.cells, ruled_out.count);
    }
    model_note(model, NOTE_PLAY, "%s.", text.bytes);
    text_free(&text);
}

bool draft_begin(struct session *session)
{
    struct model *model = &session->model;
    if (!count_wanted(model) || model->move_is_sent) {
        session_act(session, (struct action){.kind = ACTION_PROPOSE}); /* for its refusal */
        return false;
    }
    model->draft.is_begun = true;
    return true;
}

static bool add(struct model *model, struct cell cell)
{
    struct proposal *chosen = &model->draft.chosen;
    struct proposal_check check = proposal_check_next(chosen, &model->match.game.board, cell);
    struct cell_name name = cell_name(cell);
    if (check.verdict == PROPOSAL_OFF_BOARD)
        model_note(model, NOTE_ERROR, "%s is off the board.", name.text);
    else if (check.verdict == PROPOSAL_OCCUPIED)
        model_note(model, NOTE_ERROR, "%s is taken; choose a free cell.", name.text);
    else if (check.verdict == PROPOSAL_REPEATED)
        model_note(model, NOTE_ERROR, "%s is chosen already.", name.text);
    else if (check.verdict == PROPOSAL_SYMMETRIC)
        model_note(model, NOTE_ERROR, "%s is symmetric to %s: both make the same shape.", name.text,
                   cell_name(check.twin).text);
    else if (model_draft_is_full(model))
        model_note(model, NOTE_ERROR, "There is no room for %s; take one back first.", name.text);
    else {
        chosen->cells[chosen->count++] = cell;
        return true;
    }
    return false;
}

static bool take_out(struct proposal *chosen, struct cell cell)
{
    int count = chosen->count;
    chosen->count = 0;
    for (int i = 0; i < count; i++)
        if (!cell_equal(chosen->cells[i], cell))
            chosen->cells[chosen->count++] = chosen->cells[i];
    return chosen->count < count;
}

void draft_toggle(struct session *session, struct cell cell)
{
    struct model *model = &session->model;
    if (draft_begin(session) && (take_out(&model->draft.chosen, cell) || add(model, cell)))
        note_draft(model);
}

bool draft_abandon(struct session *session)
{
    struct model *model = &session->model;
    if (model->move_is_sent || !model_is_drafting(model) ||
        (!model->draft.chosen.count && !model_your_turn(model).may_move))
        return false;
    model->draft = (struct draft){0};
    if (model_is_drafting(model))
        note_draft(model);
    else
        model_note(model, NOTE_PLAY, "You are no longer proposing: a cell now places one stone.");
    return true;
}

bool draft_undo(struct session *session)
{
    struct model *model = &session->model;
    if (model->move_is_sent || !model_is_drafting(model) || !model->draft.chosen.count)
        return draft_abandon(session);
    model->draft.chosen.count--;
    note_draft(model);
    return true;
}

void draft_send(struct session *session)
{
    struct model *model = &session->model;
    if (!draft_begin(session))
        return;
    if (model_draft_is_full(model))
        session_act(session,
                    (struct action){.kind = ACTION_PROPOSE, .proposal = model->draft.chosen});
    else
        note_draft(model);
}

void draft_propose(struct session *session, const struct cell_list *cells)
{
    struct model *model = &session->model;
    if (cells->count > count_wanted(model) && count_wanted(model)) {
        model_note(model, NOTE_ERROR, "Propose %d, not %d.", count_wanted(model), cells->count);
        return;
    }
    if (!draft_begin(session))
        return;
    bool is_whole = cells->count == count_wanted(model);
    if (is_whole)
        model->draft.chosen.count = 0;
    /* The good ones stay, so that one mistake doesn't mean typing ten cells again. */
    for (int i = 0; i < cells->count; i++)
        add(model, cells->cells[i]);
    if (is_whole)
        draft_send(session);
    else
        note_draft(model);
}
