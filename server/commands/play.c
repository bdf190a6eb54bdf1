/* play, cancel, decline */
#include "common/base/keyword.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/slow_play.h"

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

static bool read_terms(const struct line *line, struct asked_terms *asked, char opponent[NAME_SIZE],
                       struct refusal *refusal)
{
    for (int i = 0; i < line->word_count; i++)
        if (!asked_terms_read(asked, NULL, line->words[i], refusal))
            return false;
    for (const struct field *field = line->fields; field < line->fields + line->field_count;
         field++)
        if (!keyword_is(field->key, "vs") &&
            !asked_terms_read(asked, field->key, field->value, refusal))
            return false;
    return !line_field(line, "vs") || name_parse(line_field(line, "vs"), opponent, refusal);
}

static bool check_live_request(const struct session *session, const char *opponent,
                               struct play_request *play, struct refusal *refusal)
{
    if (opponent) {
        play->target = find_player(session, opponent, refusal);
        if (!play->target)
            return false;
    }
    if (play->target && play->target->client.user == session_user(session))
        return refuse(refusal, ERROR_TERMS, "You can't play yourself; bot=3 plays the computer.");
    if (play->asked.rated && !session_user(session)->account)
        return refuse(refusal, ERROR_DENIED, "Rated games need an account; see help register.");
    return true;
}

/* A stored seek that a `play` without days= could mean, as no live one answers it. */
static const struct stored_seek *stored_seek_meant(const struct session *session,
                                                   struct play_request play, const char *opponent)
{
    if (play.asked.bot_level || time_is_limited(play.asked.time) ||
        (!opponent && !play.asked.room[0]))
        return NULL;
    const struct stored_seek *seek =
        stored_seeks_match(session->server->stored_seeks,
                           &(struct slow_play){play.player, play.asked, .target_name = opponent});
    if (!seek || (check_live_request(session, opponent, &play, &(struct refusal){0}) &&
                  lobby_has_seek_for(session->server->lobby, &play)))
        return NULL;
    return seek;
}

#define SLOW_OFFER "%s offers a slow game; add days=%.9g to take it."

bool command_play(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct player *player = &session->player;
    struct play_request play = {.player = player, .request = &session->request};
    char name[NAME_SIZE];
    const char *opponent = line_field(line, "vs") ? name : NULL;
    bool is_valid = read_terms(line, &play.asked, name, refusal);
    player->client.features |= features_of_asked(&play.asked);
    if (line_field(line, "days"))
        return is_valid && slow_play(session, &play.asked, opponent, refusal);
    /* A client that knows nothing of slow games is never put into one. */
    const struct stored_seek *stored = is_valid ? stored_seek_meant(session, play, opponent) : NULL;
    if (stored && player->client.features & FEATURE_DAYS)
        return slow_play(session, &play.asked, opponent, refusal);
    if (((!player_awaits_rematch(player) || session_seek(session)) &&
         !check_idle(session, "ask for a game", refusal)) ||
        !is_valid)
        return false;
    const struct table_seat *elsewhere = user_running_seat(session_user(session));
    if (elsewhere)
        return refuse(refusal, ERROR_BUSY,
                      "You are in game %jd on another device, under rules that this one may not "
                      "know; can all brings it here.",
                      (intmax_t)elsewhere->table->match.id);
    double days = stored ? (double)stored->row.asked.time.permove_ms / SLOW_DAY_MS : 0;
    if (!check_live_request(session, opponent, &play, refusal))
        return stored && refuse(refusal, ERROR_TERMS, SLOW_OFFER, stored->name, days);
    if (stored)
        client_hint(&player->client, SLOW_OFFER, stored->name, days);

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
    if (line->word_count && !keyword_is(line->words[0], "days"))
        return refuse_usage(session, refusal, "There are too many words.");
    if (line->word_count || line_field(line, "days"))
        return slow_cancel(session, line_field(line, "days"), refusal);
    const struct seek *seek = session->player.picked ? NULL : session_seek(session);
    if (seek) {
        lobby_withdraw(session->server->lobby, seek->player, "withdrawn");
        reply_ok(session);
        lobby_notify(session_user(session));
    } else if (player_table(&session->player)) {
        session_act(session, (struct action){.kind = ACTION_WITHDRAW}, request_reply);
    } else {
        return refuse(refusal, ERROR_NO_GAME, "You aren't waiting for a game.");
    }
    return true;
}

static bool decline_challenge(struct session *session, const char *word, struct refusal *refusal)
{
    char name[NAME_SIZE];
    if (!name_parse(word, name, refusal))
        return false;
    const struct player *challenger = find_player(session, name, refusal);
    if (challenger && lobby_decline(session->server->lobby, &session->player, challenger)) {
        reply_ok(session);
        return true;
    }
    return slow_decline(session, name) ||
           (challenger && refuse(refusal, ERROR_NOT_FOUND, "%s hasn't challenged you.",
                                 challenger->client.user->name));
}

bool command_decline(struct session *session, const struct line *line, struct refusal *refusal)
{
    if (line->word_count)
        return decline_challenge(session, line->words[0], refusal);
    struct player *player = &session->player;
    bool has_offer = player->table && player->table->match.offers[seat_other(player->seat)];
    if (!player->picked && !has_offer && lobby_decline(session->server->lobby, player, NULL))
        reply_ok(session);
    else if (player_table(player))
        session_act(session, (struct action){.kind = ACTION_DECLINE}, request_reply);
    else
        return refuse(refusal, ERROR_NO_GAME, "You have no game and no challenge to decline.");
    return true;
}
