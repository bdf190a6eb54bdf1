/* move, choose, declare, propose, pick, pass, draw, undo, restart, rematch, resign, claim */
#include "common/base/number.h"
#include "common/wire/act_text.h"
#include "common/wire/words.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/slow_play.h"

bool command_act(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct action action = {.kind = ACTION_MOVE};
    act_verb_parse(line->verb, &action.kind);
    const char *number_word = action.kind == ACTION_MOVE ? line_field(line, "n") : NULL;
    int64_t number = 0;
    if (number_word && !number_parse(number_word, 1, INT32_MAX, &number))
        return refuse_usage(session, refusal, "n= takes the move's number, from 1.");
    if (!act_read(line, &player_table(&session->player)->match.game, &action, refusal))
        return false;
    action.number = (int)number;
    session_act(session, action, request_reply);
    return true;
}

/* A script's next `wait` is about the rematch, and must not take the old result for the new. */
static void finish_offer(struct request *request, const struct refusal *refusal)
{
    struct session *session = CONTAINER_OF(request, struct session, request);
    if (refusal && refusal->code == ERROR_NO_GAME)
        session->player.rematch_fell_through = true;
    request_reply(request, refusal);
}

bool command_offer(struct session *session, const struct line *line, struct refusal *refusal)
{
    enum offer offer = offer_parse(line->verb);
    const struct table_seat *picked = session->player.picked;
    if (picked && offer == OFFER_REMATCH && match_is_over(&picked->table->match) &&
        !picked->table->match.policy->always_binds)
        return slow_rematch(session, picked, refusal);
    session_act(session, (struct action){.kind = ACTION_OFFER, .offer = offer}, finish_offer);
    return true;
}

bool command_resign(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line, (void)refusal;
    session_act(session, (struct action){.kind = ACTION_RESIGN}, request_reply);
    return true;
}

bool command_claim(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line, (void)refusal;
    session_act(session, (struct action){.kind = ACTION_CLAIM}, request_reply);
    return true;
}
