#include "server/commands/pick.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/commands/stages.h"
#include "server/games/audience.h"
#include "server/games/lifecycle.h"
#include "server/games/listeners.h"
#include "server/store/chat.h"
#include "server/store/games.h"

struct pick {
    int64_t id, account;
    bool shows_game, is_first;
    char *text;
    pick_sequel *sequel;
    enum seat seat; /* SEAT_NONE unless it is a slow game of theirs */
    struct stored_game game;
    struct text chat;
    int unread;
};

struct heard_job {
    struct job job;
    int64_t game;
    enum seat reader;
};

int64_t pick_wanted(const struct session *session, const struct line *line)
{
    unsigned flags = session->command->flags;
    int64_t account = session_user(session)->account, id;
    if (!account || !(flags & (ABOUT_GAME | FREE_TEXT)))
        return 0;
    const char *named =
        flags & SHOWS_GAME && line->word_count ? line->words[0] : line_field(line, "game");
    if (!named || !number_parse(named, 1, INT64_MAX, &id) ||
        (session->player.table && session->player.table->match.id == id))
        return 0;
    const struct table *table = table_by_number(&session->server->tables, id);
    return !table || (table_is_slow(table) && game_info_seat_of(&table->info, account) != SEAT_NONE)
               ? id
               : 0;
}

static void load(struct db *db, void *data)
{
    struct pick *pick = data;
    if (game_load(db, pick->id, &pick->game) && pick->game.match.terms.time.is_slow)
        pick->seat = game_info_seat_of(&pick->game.info, pick->account);
    if (pick->seat != SEAT_NONE && (pick->is_first || pick->shows_game))
        pick->unread = chat_read(db, &pick->game.match, pick->seat, pick->shows_game, &pick->chat);
}

static void store_heard(struct job *job, struct db *db)
{
    const struct heard_job *heard = CONTAINER_OF(job, struct heard_job, job);
    chat_mark_heard(db, heard->game, heard->reader);
}

static void finish_heard(struct job *job, bool succeeded)
{
    (void)succeeded; /* if not, they get those lines again */
    free(CONTAINER_OF(job, struct heard_job, job));
}

static void send_chat(const struct session *session, const struct pick *pick)
{
    if (session->player.client.is_muted)
        return;
    client_send(&session->player.client, &pick->chat, SEND_NOW);
    if (pick->unread == 0)
        return;
    struct heard_job *heard = xcalloc(1, sizeof *heard);
    *heard = (struct heard_job){{.run = store_heard, .done = finish_heard}, pick->id, pick->seat};
    store_write(session->server->store, &heard->job);
}

static bool go_on(struct session *session, void *data, struct refusal *refusal)
{
    struct pick *pick = data;
    struct player *player = &session->player;
    struct tables *tables = &session->server->tables;
    if (pick->seat == SEAT_NONE)
        return pick->sequel(session, pick->text, refusal);

    struct table *table = match_is_over(&pick->game.match)
                              ? table_load(tables, &pick->game, SAVED_FINISHED)
                              : table_unpark(tables, &pick->game);
    struct table_seat *seat = &table->seats[pick->seat];
    player_pick(player, seat);
    if (pick->shows_game)
        audience_send_board(player, &table->match, pick->seat);
    else if (pick->is_first && match_is_over(&table->match))
        audience_send_state(player, &table->match, pick->seat);
    else if (pick->is_first)
        audience_send_offer(player, seat);
    send_chat(session, pick);
    if (!pick->shows_game)
        return pick->sequel(session, pick->text, refusal);
    audience_prompt_player(player, seat);
    reply_ok(session);
    return true;
}

static void clean_up(void *data)
{
    struct pick *pick = data;
    free(pick->text);
    text_free(&pick->chat);
    game_info_free(&pick->game.info);
}

bool pick_then(struct session *session, int64_t game, const char *text, pick_sequel *sequel)
{
    static const struct stage stages[] = {{.read = load}, {.loop = go_on}, {0}};
    struct pick pick = {.id = game,
                        .account = session_user(session)->account,
                        .shows_game = session->command->flags & SHOWS_GAME,
                        .is_first = !player_has_picked(&session->player, game),
                        .text = xstrdup(text),
                        .sequel = sequel,
                        .seat = SEAT_NONE};
    return stages_run(session, stages, &pick, sizeof pick, clean_up);
}
