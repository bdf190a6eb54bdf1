/* play, cancel, decline */
#include "common/base/keyword.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"

static struct player *find_player(const struct session *session, const char *word,
                                  struct refusal *refusal)
{
    char name[NAME_SIZE];
    if (!name_parse(word, name, refusal))
        return NULL;
    const struct user *user = user_find(&session->server->users, name);
    if (user && user->clients)
        return player_of(user->clients);
    refuse(refusal, ERROR_NOT_FOUND, "Nobody called %s is here; who lists those who are.", name);
    return NULL;
}

static bool read_request(const struct session *session, const struct line *line,
                         struct play_request *play, struct refusal *refusal)
{
    for (int i = 0; i < line->word_count; i++)
        if (!asked_terms_read(&play->asked, NULL, line->words[i], refusal))
            return false;
    for (const struct field *field = line->fields; field < line->fields + line->field_count;
         field++)
        if (!keyword_is(field->key, "vs") &&
            !asked_terms_read(&play->asked, field->key, field->value, refusal))
            return false;

    const char *opponent = line_field(line, "vs");
    if (opponent) {
        play->target = find_player(session, opponent, refusal);
        if (!play->target)
            return false;
    }
    if (play->target == play->player)
        return refuse(refusal, ERROR_TERMS, "You can't play yourself; bot=3 plays the computer.");
    if (play->asked.rated && !session_user(session)->account)
        return refuse(refusal, ERROR_DENIED, "Rated games need an account; see help register.");
    return true;
}

bool command_play(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct player *player = &session->player;
    struct play_request play = {.player = player, .request = &session->request};
    if ((!player_awaits_rematch(player) && !check_idle(session, "ask for a game", refusal)) ||
        !read_request(session, line, &play, refusal))
        return false;

    int64_t retry_ms;
    switch (lobby_play(session->server->lobby, &play, &retry_ms, refusal)) {
    case LOBBY_REFUSED:
        return false;
    case LOBBY_WAITING:
        client_hint(&player->client, "Waiting for an opponent; cancel stops that.");
        reply_ok(session);
        break;
    case LOBBY_STARTING:
        session_request(session, request_reply);
        break;
    case LOBBY_PROBING:
        session_postpone(session, retry_ms);
        break;
    }
    return true;
}

bool command_cancel(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line;
    struct player *player = &session->player;
    if (lobby_withdraw(session->server->lobby, player, "withdrawn")) {
        reply_ok(session);
    } else if (player->table) {
        session_act(session, (struct action){.kind = ACTION_WITHDRAW}, request_reply);
    } else {
        return refuse(refusal, ERROR_NO_GAME, "You aren't waiting for a game.");
    }
    return true;
}

bool command_decline(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct player *player = &session->player;
    const struct player *challenger = NULL;
    if (line->word_count) {
        challenger = find_player(session, line->words[0], refusal);
        if (!challenger)
            return false;
    }
    bool has_offer = player->table && player->table->match.offers[seat_other(player->seat)];
    if ((challenger || !has_offer) && lobby_decline(session->server->lobby, player, challenger))
        reply_ok(session);
    else if (challenger)
        return refuse(refusal, ERROR_NOT_FOUND, "%s hasn't challenged you.",
                      challenger->client.user->name);
    else if (player->table)
        session_act(session, (struct action){.kind = ACTION_DECLINE}, request_reply);
    else
        return refuse(refusal, ERROR_NO_GAME, "You have no game and no challenge to decline.");
    return true;
}
