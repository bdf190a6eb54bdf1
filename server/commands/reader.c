#include "server/commands/reader.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/version.h"
#include "common/platform/libc.h"
#include "server/commands/dispatch.h"
#include "server/games/audience.h"
#include "server/loop/log.h"
#include "server/users/ban.h"

/* After this many lines a session lets the others have their turn. */
enum { LINES_IN_A_TURN = 64 };

/* It may hold a password. */
static void free_line(char *line)
{
    if (line)
        wipe(line, strlen(line));
    free(line);
}

static void run_line(struct session *session, const char *line, size_t length)
{
    if (!dispatch_line(session, line, length))
        session->postponed_line = xstrdup(line);
    else
        session->is_repeating = false;
}

/* Returns whether there was a line. */
static bool run_next_line(struct session *session)
{
    if (session->postponed_line) {
        char *line = session->postponed_line;
        session->postponed_line = NULL;
        run_line(session, line, strlen(line));
        free_line(line);
        return true;
    }
    char line[INBOX_BUFFER_SIZE(COMMAND_MAX_BYTES)];
    size_t length;
    switch (conn_take_line(session->player.client.conn, line, &length)) {
    case INBOX_LINE:
        run_line(session, line, length);
        return true;
    case INBOX_TOO_LONG:
        dispatch_long_line(session);
        return true;
    case INBOX_ENDED:
        session_close(session);
        return false;
    case INBOX_EMPTY:
        return false;
    }
    return false;
}

/* Holding on for the computer's answer lets a script follow `undo` with a move. */
static bool can_run(const struct session *session)
{
    const struct player *player = &session->player;
    return player->client.conn && !session->command && !session->is_paused &&
           !session->fatal_error && !player_is_joining(player) && !computer_owes_answer(player) &&
           !server_is_stopping(session->server) && !conn_is_far_behind(player->client.conn);
}

static void review_wait(const struct session *session)
{
    if (session->waiter && session->waiter->review)
        session->waiter->review(session->waiter);
}

static void work(struct later *later)
{
    struct session *session = CONTAINER_OF(later, struct session, work);
    if (!session->player.client.conn) {
        if (session->holds == 0) {
            free_line(session->postponed_line);
            free(session->fatal_error);
            free(session);
        }
        return;
    }
    audience_catch_up(&session->player);
    review_wait(session);
    for (int lines = 0; can_run(session) && run_next_line(session);) {
        if (++lines == LINES_IN_A_TURN) {
            later_cancel(later);
            later_schedule(later, PHASE_BACKGROUND);
            return;
        }
    }
    if (session->fatal_error && session->holds == 0 && session->player.client.conn) {
        client_sendf(&session->player.client, "%s", session->fatal_error);
        session_end(session, "quit", "Stopping at the first error, as strict asked.");
    }
}

static void on_timer(struct timer *timer)
{
    struct session *session = CONTAINER_OF(timer, struct session, timer);
    session->is_paused = false;
    session_wake(session);
}

static void on_changed(struct player *player)
{
    review_wait(session_of(&player->client));
    session_wake(session_of(&player->client));
}

static void on_dismiss(struct client *client, const char *code, const char *text)
{
    session_end(session_of(client), code, text);
}

static void greet(const struct client *client, bool members_only)
{
    client_sendf(client, "hello inarow %d name=%s%s%s", PROTOCOL_VERSION, client->user->name,
                 members_only ? " members=only" : "",
                 conn_is_confidential(client->conn) ? "" : " accounts=no");
    if (members_only)
        client_sendf(client, "# This server is for members. Type: login NAME PASSWORD");
    client_sendf(client, "# Type play for tic-tac-toe, or play gomoku. Add room=WORD to meet a "
                         "friend,\n# or bot=3 to play the computer. name NAME sets your name; "
                         "help lists the rest.");
}

static void *on_opened(struct conn *conn, void *context)
{
    struct server *server = context;
    if (ban_exists(server->users.bans, conn_origin(conn))) {
        static const char farewell[] = "bye banned Your address is banned from this server.\n";
        log_info("refused %s: banned", conn_origin(conn));
        conn_send(conn, farewell, sizeof farewell - 1, SEND_NOW);
        conn_finish(conn);
        return NULL;
    }
    struct session *session = xcalloc(1, sizeof *session);
    *session = (struct session){
        .player.changed = on_changed, .server = server, .work.run = work, .timer.fire = on_timer};
    struct client *client = &session->player.client;
    client_join(client, &server->users, conn);
    client->dismiss = on_dismiss;
    log_debug("%s came from %s", client->user->name, conn_origin(conn));
    greet(client, server->settings.members_only);
    return session;
}

static void on_ready(void *session)
{
    session_wake(session);
}

static void on_lost(void *session)
{
    session_leave(session);
}

const struct conn_handler SESSION_HANDLER = {
    .opened = on_opened, .ready = on_ready, .lost = on_lost};
