/* The typed commands of slow games. */
#include <string.h>

#include "client/session/typed_command.h"
#include "common/base/keyword.h"
#include "common/base/number.h"

void run_open(struct session *session, const struct typed_command *command, char *rest)
{
    int64_t game;
    if (number_parse(rest + (rest[0] == '#'), 1, INT64_MAX, &game))
        session_open(session, game);
    else
        complain(session, command);
}

void run_next(struct session *session, const struct typed_command *command, char *rest)
{
    struct model *model = &session->model;
    int64_t next = agenda_next_turn(&model->agenda, model->opened);
    if (rest[0])
        complain(session, command);
    else if (next)
        session_open(session, next);
    else
        model_note(model, NOTE_NEWS, "It is your turn in no %sslow game.",
                   model->opened ? "other " : "");
}

void run_away(struct session *session, const struct typed_command *command, char *rest)
{
    (void)command;
    session_take_days_off(session, rest);
}

bool cancel_stored_offer(struct session *session, const char *words)
{
    int64_t offer = 0;
    bool is_one = strncasecmp(words, "days=", strlen("days=")) == 0 &&
                  number_parse(words + strlen("days="), 1, INT64_MAX, &offer);
    if (!is_one && !keyword_is(words, "days"))
        return false;
    session_cancel_stored(session, offer);
    return true;
}
