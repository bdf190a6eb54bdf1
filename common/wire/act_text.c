#include "common/wire/act_text.h"

#include <stdio.h>
#include <string.h>

#include "common/base/keyword.h"
#include "common/base/macros.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/wire/cell.h"

static const char *const VERBS[] = {
    [ACTION_MOVE] = "move",       [ACTION_CHOOSE] = "choose", [ACTION_DECLARE] = "declare",
    [ACTION_PROPOSE] = "propose", [ACTION_PICK] = "pick",     [ACTION_PASS] = "pass",
};

bool act_verb_parse(const char *verb, enum action_kind *kind)
{
    int found = keyword_find(verb, VERBS, COUNT_OF(VERBS));
    if (found >= 0)
        *kind = (enum action_kind)found;
    return found >= 0;
}

/* Commas may part the cells too, as they do in the `proposed` event. */
static bool read_proposal(const struct line *line, const struct board *board,
                          struct proposal *proposal, struct refusal *refusal)
{
    proposal->count = 0;
    for (int i = 0; i < line->word_count; i++) {
        for (const char *rest = line->words[i]; *(rest += strspn(rest, ","));) {
            char word[32];
            int length = (int)strcspn(rest, ",");
            snprintf(word, sizeof word, "%.*s", length, rest);
            rest += length;
            if (proposal->count == PROPOSAL_MAX)
                return refuse(refusal, ERROR_USAGE, "No opening has more than %d cells proposed.",
                              PROPOSAL_MAX);
            if (!cell_read(word, board, &proposal->cells[proposal->count++], refusal))
                return false;
        }
    }
    return true;
}

bool act_read(const struct line *line, const struct game *game, struct action *action,
              struct refusal *refusal)
{
    const char *word = line_word(line, 0);
    int64_t count;
    if (action->kind == ACTION_MOVE || action->kind == ACTION_PICK)
        return move_read(word, game, &action->cell, refusal);
    if (action->kind == ACTION_CHOOSE)
        return choice_parse(word, &action->choice) ||
               refuse(refusal, ERROR_USAGE, "There is no such choice; choose o or choose x.");
    if (action->kind == ACTION_PROPOSE)
        return read_proposal(line, &game->board, &action->proposal, refusal);
    if (action->kind != ACTION_DECLARE)
        return true;
    if (!number_parse(word, 1, DECLARATION_MAX, &count))
        return refuse(refusal, ERROR_USAGE, "Declare from 1 to %d fifth stones.", DECLARATION_MAX);
    action->declared = (int)count;
    return true;
}

void act_write(struct text *out, const struct action *action)
{
    text_add(out, VERBS[action->kind]);
    if (action->kind == ACTION_MOVE || action->kind == ACTION_PICK)
        text_addf(out, " %s", cell_name(action->cell).text);
    else if (action->kind == ACTION_CHOOSE)
        text_addf(out, " %s", choice_name(action->choice));
    else if (action->kind == ACTION_DECLARE)
        text_addf(out, " %d", action->declared);
    for (int i = 0; action->kind == ACTION_PROPOSE && i < action->proposal.count; i++)
        text_addf(out, " %s", cell_name(action->proposal.cells[i]).text);
}
