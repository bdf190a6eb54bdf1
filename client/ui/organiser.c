/* The tournament may change under a question, so each command is written before it is asked. */
#include "client/ui/organiser.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"

/* Frees `words` and `question`. */
static void ask_and_send(struct session *session, struct backdrop backdrop, const char *title,
                         const char *verb, char *words, char *question)
{
    if (dialog_ask(backdrop, title, question, verb, false))
        session_organise(session, verb, words);
    free(words);
    free(question);
}

void organiser_begin(struct session *session, struct backdrop backdrop)
{
    const struct tournament_view *view = &session->model.tournament;
    ask_and_send(session, backdrop, "Begin?", "begin", xasprintf("%" PRId64, view->id),
                 xasprintf("The first round of %s starts at once.%s", view->summary.title,
                           view->summary.has_joined ? "" : " You haven't joined it yourself."));
}

void organiser_remove(struct session *session, struct backdrop backdrop, int row)
{
    const struct tournament_view *view = &session->model.tournament;
    const char *name = view->rows[row].name;
    ask_and_send(session, backdrop, "Remove?", "remove",
                 xasprintf("%" PRId64 " %s", view->id, name),
                 xasprintf("%s forfeits any running game, and can't join again.", name));
}

void organiser_abandon(struct session *session, struct backdrop backdrop)
{
    const struct tournament_view *view = &session->model.tournament;
    ask_and_send(
        session, backdrop, "Call it off?", "abandon", xasprintf("%" PRId64, view->id),
        xasprintf("%s ends for good, and its running games are void.", view->summary.title));
}

void organiser_award(struct session *session, struct backdrop backdrop,
                     const struct pairing_row *pairing)
{
    static const char *const outcomes[] = {"win", "draw", "loss", "void"};
    const struct tournament_view *view = &session->model.tournament;
    const char *name = view->rows[pairing->rows[0]].name;
    bool is_bye = pairing->rows[1] == NO_ROW;
    char *words = xasprintf("%" PRId64 " %d %s", view->id, pairing->round, name);
    char *question =
        xasprintf("%s's result in round %d%s%s. A game that is running ends.", name, pairing->round,
                  is_bye ? "" : ", against ", is_bye ? "" : view->rows[pairing->rows[1]].name);
    struct key_bar keys = {0};
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        key_bar_add(&keys, outcomes[i][0], NULL, outcomes[i]);
    key_bar_add(&keys, PRESS_ESCAPE, "Esc", "back");

    int key = dialog_pick(backdrop, "Set a result", question, &keys);
    for (size_t i = 0; i < COUNT_OF(outcomes); i++) {
        char *whole = xasprintf("%s %s", words, outcomes[i]);
        if (key == outcomes[i][0])
            session_organise(session, "award", whole);
        free(whole);
    }
    free(words);
    free(question);
}
