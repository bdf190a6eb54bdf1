#include "server/commands/session.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/games/listeners.h"
#include "server/games/seat.h"
#include "server/games/watch.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/tournaments/news.h"

const struct seek *session_seek(const struct session *session)
{
    return seek_of_user(lobby_seeks(session->server->lobby), session_user(session));
}

bool session_is_waiting(const struct session *session)
{
    const struct player *player = &session->player;
    return session_seek(session) || player_is_joining(player) || player_awaits_rematch(player);
}

void session_wake(struct session *session)
{
    later_schedule(&session->work, PHASE_COMMANDS);
}

void session_leave(struct session *session)
{
    struct player *player = &session->player;
    log_debug("%s left", session_user(session)->name);
    if (session->waiter)
        session->waiter->abandon(session->waiter);
    timer_stop(&session->timer);
    lobby_leave(session->server->lobby, player);
    player_unpick(player);
    free(player->picks);
    player->picks = NULL;
    watch_remove(player, NULL);
    subscriptions_remove_all(&session->server->subscriptions, player);
    follow_remove(player, 0);
    free(player->watched_results);
    player->watched_results = NULL;
    seat_leave(player);
    client_leave(&player->client);
    session_wake(session);
}

void session_close(struct session *session)
{
    struct conn *conn = session->player.client.conn;
    session_leave(session);
    conn_finish(conn);
}

void session_end(struct session *session, const char *code, const char *text)
{
    client_sendf(&session->player.client, "bye %s %s", code, text);
    session_close(session);
}

static void send_reply(struct session *session, const char *fields)
{
    struct text *line = &session->server->tables.scratch;
    text_clear(line);
    text_add(line, "ok ");
    text_add(line, session->command->verb);
    text_add(line, fields);
    text_add_char(line, '\n');
    client_send(&session->player.client, line, SEND_REPLY);
    player_unpick(&session->player);
    session->command = NULL;
    session_wake(session);
}

void reply_ok(struct session *session)
{
    send_reply(session, "");
}

void reply_ok_with(struct session *session, const char *fields, ...)
{
    struct text written = {0};
    va_list arguments;
    va_start(arguments, fields);
    text_vaddf(&written, fields, arguments);
    va_end(arguments);
    send_reply(session, text_string(&written));
    text_free(&written);
}

static void finish_strict_resignation(struct request *request, const struct refusal *refusal)
{
    (void)refusal;
    request_session(request);
}

void reply_error(struct session *session, const struct refusal *refusal)
{
    stats.errors[refusal->code]++;
    player_unpick(&session->player);
    char *line = xasprintf("err %s %s", error_name(refusal->code), refusal->why.text);
    if (session->is_strict) {
        /* A wait can fail in the middle of another player's command, so the closing comes later. */
        session->fatal_error = line;
        if (player_is_playing(&session->player))
            session_act(session, (struct action){.kind = ACTION_RESIGN}, finish_strict_resignation);
        session_wake(session);
        return;
    }
    client_sendf(&session->player.client, "%s", line);
    free(line);
    session->command = NULL;
    session_wake(session);
}

void session_pause(struct session *session, int64_t until_ms)
{
    session->command = NULL;
    session->is_paused = true;
    timer_set(&session->timer, until_ms);
}

void session_postpone(struct session *session, int64_t until_ms)
{
    session_pause(session, until_ms);
    session->is_repeating = true;
}

void session_hold(struct session *session)
{
    session->holds++;
}

bool session_release(struct session *session)
{
    session->holds--;
    session_wake(session);
    return session->player.client.conn != NULL;
}

struct request *session_request(struct session *session,
                                void (*done)(struct request *, const struct refusal *))
{
    session_hold(session);
    session->request = (struct request){.player = &session->player, .done = done};
    return &session->request;
}

struct session *request_session(struct request *request)
{
    struct session *session = CONTAINER_OF(request, struct session, request);
    return session_release(session) ? session : NULL;
}

void request_reply(struct request *request, const struct refusal *refusal)
{
    struct session *session = request_session(request);
    if (session && refusal)
        reply_error(session, refusal);
    else if (session)
        reply_ok(session);
}

void session_act(struct session *session, struct action action,
                 void (*done)(struct request *, const struct refusal *))
{
    struct request *request = session_request(session, done);
    request->action = action;
    request->action.seat = player_seat(&session->player);
    table_submit(player_table(&session->player), request);
}
