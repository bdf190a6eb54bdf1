/* who, seeks, games: the lists of what is in memory. */
#include <inttypes.h>

#include "common/base/utc.h"
#include "common/wire/message.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/page.h"

static void write_player(struct text *item, const struct session *listed, const char *room)
{
    const struct player *player = &listed->player;
    bool playing = player_is_playing(player);
    text_addf(item, " name=%s status=%s", player->client.user->name,
              playing                      ? "playing"
              : session_is_waiting(listed) ? "waiting"
                                           : "idle");
    const struct table *table = player->table;
    if (playing && (!table->info.room[0] || strcmp(table->info.room, room) == 0))
        text_addf(item, " game=%" PRId64, table->match.id);
    if (player->client.user->account)
        text_add(item, " account=yes");
}

bool command_who(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct page page;
    if (!page_open(&page, session, line, refusal))
        return false;
    for (struct client *client = session->server->users.clients; client && !page.has_more;
         client = client->next) {
        bool is_first_device = client == client->user->clients;
        struct text *item = is_first_device && client->number > page.after
                                ? page_add(&page, "player", client->number)
                                : NULL;
        if (item)
            write_player(item, session_of(client), room_named(line));
    }
    return page_reply(&page, session);
}

/*
 * They come after every live seek: first the reader's own and those that challenge them (a NULL
 * room), so that no crowd hides those, and then a room's. Each lot has its own range of cursors.
 */
static void add_stored_seeks(struct page *page, const struct session *session, const char *room)
{
    const int64_t first_cursor = INT64_C(1000000000000000) * (room ? 2 : 1);
    int64_t account = session_user(session)->account;
    for (const struct stored_seek *seek = stored_seeks_first(session->server->stored_seeks);
         account && seek && !page->has_more; seek = seek->next) {
        const struct offer_row *row = &seek->row;
        bool is_theirs = row->account == account;
        bool listed = room ? !is_theirs && !row->target && strcmp(row->asked.room, room) == 0
                           : is_theirs || row->target == account;
        int64_t cursor = first_cursor + row->id;
        struct text *item =
            listed && !seek->is_going && cursor > page->after && row->expires_s > wall_seconds()
                ? page_add(page, "seek", cursor)
                : NULL;
        if (!item)
            continue;
        text_addf(item, " name=%s", seek->name);
        stored_seek_write_terms(item, seek);
        if (row->target && is_theirs)
            text_addf(item, " vs=%s", seek->target_name);
        text_addf(item, "%s id=%" PRId64 " expires=%s",
                  is_theirs     ? " yours=yes"
                  : row->target ? " challenge=yes"
                                : "",
                  row->id, utc_text(row->expires_s).text);
    }
}

bool command_seeks(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct page page;
    if (!page_open(&page, session, line, refusal))
        return false;
    const char *room = room_named(line);
    for (const struct seek *seek = lobby_seeks(session->server->lobby)->by_player;
         seek && !page.has_more; seek = seek->hh.next) {
        bool listed = seek->target ? seek->target->client.user == session_user(session)
                                   : strcmp(seek->asked.room, room) == 0;
        struct text *item =
            listed && seek->number > page.after ? page_add(&page, "seek", seek->number) : NULL;
        if (item) {
            text_addf(item, " name=%s", seek->player->client.user->name);
            seek_write_terms(item, seek);
            text_add(item, seek->target ? " challenge=yes" : "");
        }
    }
    add_stored_seeks(&page, session, NULL);
    add_stored_seeks(&page, session, room);
    return page_reply(&page, session);
}

bool command_games(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct page page;
    if (!page_open(&page, session, line, refusal))
        return false;
    const char *room = room_named(line);
    for (const struct table *table = session->server->tables.running; table && !page.has_more;
         table = table->hh.next) {
        bool listed = table->match.id > page.after && strcmp(table->info.room, room) == 0;
        struct text *item = listed ? page_add_game(&page, table->match.id) : NULL;
        if (item) {
            message_write_pairing(item, &table->match);
            text_addf(item, " moves=%d watchers=%d%s", table->match.game.move_count,
                      table->watcher_count, table->match.adjourned ? " adjourned=yes" : "");
        }
    }
    return page_reply(&page, session);
}
