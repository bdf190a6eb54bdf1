/* say, mute, unmute */
#include <inttypes.h>
#include <stdlib.h>

#include "common/base/number.h"
#include "common/wire/unicode.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/stages.h"
#include "server/games/audience.h"
#include "server/games/watch.h"
#include "server/store/chat.h"
#include "server/users/allowance.h"

enum { CHAT_MAX_BYTES = 500 };

/* Unless one is named: their running game, else the one watched last, else their finished one. */
static const struct table *table_to_talk_at(const struct session *session, const char *named,
                                            struct refusal *refusal)
{
    const struct player *player = &session->player;
    if (player->picked)
        return player->picked->table;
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
    if (player->picked)
        return allowance_check_storage(&player->client, refusal) &&
               allowance_take_chat(&player->client, 0, refusal);
    if (table != player->table)
        return allowance_take_chat(&player->client, table->watcher_count, refusal);
    return (table->info.bot_levels[seat_other(player->seat)] && !table->watchers) ||
           allowance_take_chat(&player->client, 0, refusal);
}

/* In a slow game, a line is stored before anyone hears it. */
struct stored_line {
    int64_t game;
    enum seat speaker;
    bool is_heard;
    char *text;
};

static void store_line(struct db *db, void *data)
{
    const struct stored_line *line = data;
    chat_add(db, line->game, line->speaker, line->text, line->is_heard);
}

static bool send_line(struct session *session, void *data, struct refusal *refusal)
{
    (void)refusal;
    audience_say(session->player.picked->table, &session->player,
                 ((struct stored_line *)data)->text);
    reply_ok(session);
    return true;
}

static void free_line(void *data)
{
    free(((struct stored_line *)data)->text);
}

/* It takes over the text. */
static bool say_and_store(struct session *session, struct text *text)
{
    static const struct stage stages[] = {{.write = store_line}, {.loop = send_line}, {0}};
    const struct table_seat *seat = session->player.picked;
    allowance_charge_storage(&session->server->users, session->player.client.address,
                             (int64_t)text->length);
    struct stored_line line = {seat->table->match.id, seat->index,
                               audience_hears_chat(&seat->table->seats[seat_other(seat->index)]),
                               text->bytes};
    return stages_run(session, stages, &line, sizeof line, free_line);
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
    if (session->player.picked)
        return say_and_store(session, &safe);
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
