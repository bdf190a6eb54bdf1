/* ping, quit, strict, view, can */
#include "common/base/keyword.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/games/seat.h"

bool command_ping(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line, (void)refusal;
    reply_ok(session);
    return true;
}

static void say_goodbye(struct session *session)
{
    reply_ok(session);
    session_end(session, "quit", "Thanks for playing.");
}

static void finish_quit(struct request *request, const struct refusal *refusal)
{
    struct session *session = request_session(request);
    if (session && refusal && refusal->code == ERROR_STORAGE)
        reply_error(session, refusal);
    else if (session) /* also if the game ended just before */
        say_goodbye(session);
}

bool command_quit(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line;
    if (session->player.picked && player_is_playing(&session->player))
        return refuse(refusal, ERROR_STALE,
                      "That isn't your game in hand, which quit would resign.");
    if (player_is_playing(&session->player))
        session_act(session, (struct action){.kind = ACTION_RESIGN}, finish_quit);
    else
        say_goodbye(session);
    return true;
}

bool command_strict(struct session *session, const struct line *line, struct refusal *refusal)
{
    session->is_strict = true;
    return command_ping(session, line, refusal);
}

bool command_view(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const char *const views[] = {
        [VIEW_PICTURE] = "picture", [VIEW_LINE] = "line", [VIEW_NONE] = "none"};
    int view = keyword_find(line->words[0], views, COUNT_OF(views));
    if (view < 0)
        return refuse_usage(session, refusal, "There is no such view.");
    session->player.client.view = (enum view)view;
    reply_ok(session);
    return true;
}

/* A term may be written as in `play`: opening=soosyrv8, or fouls=lose. */
bool command_can(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)refusal;
    uint32_t *features = &session->player.client.features;
    *features |= FEATURE_CAN;
    for (int i = 0; i < line->word_count; i++)
        *features |= features_of_word(line->words[i]);
    for (int i = 0; i < line->field_count; i++)
        *features |=
            features_of_word(line->fields[i].key) | features_of_word(line->fields[i].value);
    /* A device that was left out of its account's game joins it now. */
    struct table_seat *seat = user_running_seat(session_user(session));
    if (seat && !player_is_playing(&session->player) &&
        client_understands(&session->player.client, &seat->table->match.terms))
        seat_return(&session->player, seat);
    struct text known = {0};
    features_write(&known, features_of_word("all"), ',');
    reply_ok_with(session, " has=%s", text_string(&known));
    text_free(&known);
    return true;
}
