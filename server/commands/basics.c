/* ping, quit, strict, view, can */
#include "common/base/keyword.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"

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

static const struct {
    const char *word;
    enum feature feature;
} FEATURES[] = {{"others", FEATURE_OTHERS}, {"days", FEATURE_DAYS}, {"devices", FEATURE_DEVICES}};

bool command_can(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)refusal;
    struct text known = {0};
    for (size_t i = 0; i < COUNT_OF(FEATURES); i++) {
        text_addf(&known, "%s%s", i ? "," : "", FEATURES[i].word);
        for (const char *const *word = line->words; word < line->words + line->word_count; word++)
            if (keyword_is(*word, FEATURES[i].word) || keyword_is(*word, "all"))
                session->player.client.features |= FEATURES[i].feature;
    }
    reply_ok_with(session, " has=%s", text_string(&known));
    text_free(&known);
    return true;
}
