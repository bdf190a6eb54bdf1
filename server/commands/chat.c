/* say, mute, unmute */
#include <inttypes.h>

#include "common/base/number.h"
#include "common/wire/unicode.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/games/audience.h"
#include "server/games/watch.h"
#include "server/users/allowance.h"

enum { CHAT_MAX_BYTES = 500 };

/* Unless one is named: their running game, else the one watched last, else their finished one. */
static const struct table *table_to_talk_at(const struct session *session, const char *named,
                                            struct refusal *refusal)
{
    const struct player *player = &session->player;
    if (!named) {
        if (player->watches && !player_is_playing(player))
            return player->watches->table;
        if (!player->table)
            refuse(refusal, ERROR_NO_GAME, "Chat belongs to a game; play or watch one first.");
        return player->table;
    }
    int64_t id;
    if (!number_parse(named, 0, INT64_MAX, &id)) {
        refuse(refusal, ERROR_USAGE, "game= takes a game's number, as in game=7.");
        return NULL;
    }
    if (player->table && player->table->match.id == id)
        return player->table;
    const struct table *table = table_by_number(&session->server->tables, id);
    if (table && watch_exists(player, table))
        return table;
    refuse(refusal, ERROR_STALE, "You aren't playing or watching game %" PRId64 ".", id);
    return NULL;
}

/* What only the computer hears bothers nobody. */
static bool take_chat(const struct player *player, const struct table *table,
                      struct refusal *refusal)
{
    if (table != player->table)
        return allowance_take_chat(&player->client, table->watcher_count, refusal);
    return (table->info.bot_levels[seat_other(player->seat)] && !table->watchers) ||
           allowance_take_chat(&player->client, 0, refusal);
}

bool command_say(struct session *session, const struct line *line, struct refusal *refusal)
{
    size_t length = strlen(line->text);
    if (length == 0)
        return refuse_usage(session, refusal, "There is nothing to say.");
    if (length > CHAT_MAX_BYTES)
        return refuse(refusal, ERROR_TOO_LONG, "Chat may hold at most %d bytes; say it in parts.",
                      CHAT_MAX_BYTES);
    const struct table *table = table_to_talk_at(session, line_field(line, "game"), refusal);
    if (!table || !take_chat(&session->player, table, refusal))
        return false;

    struct text safe = {0};
    text_add_safe(&safe, line->text, length);
    audience_say(table, &session->player, safe.bytes);
    text_free(&safe);
    reply_ok(session);
    return true;
}

bool command_mute(struct session *session, const struct line *line, struct refusal *refusal)
{
    session->player.client.is_muted = true;
    return command_ping(session, line, refusal);
}

bool command_unmute(struct session *session, const struct line *line, struct refusal *refusal)
{
    audience_unmute(&session->player);
    lobby_catch_up(session->server->lobby, &session->player);
    return command_ping(session, line, refusal);
}
