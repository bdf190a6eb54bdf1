#include "server/commands/session.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/version.h"
#include "server/access/ban.h"
#include "server/commands/command.h"
#include "server/commands/wait.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/play/computer.h"

/* After this many lines a session lets the others have their turn. */
enum { LINES_IN_A_TURN = 64 };

static void wake(struct session *session)
{
    later_schedule(&session->work, PHASE_COMMANDS);
}

static void leave(struct session *session)
{
    log_debug("%s left", session->player.identity->name);
    wait_abandon(session);
    timer_stop(&session->timer);
    player_leave(&session->player);
    wake(session);
}

static void close_connection(struct session *session)
{
    struct conn *conn = session->player.conn;
    leave(session);
    conn_finish(conn);
}

void session_end(struct session *session, const char *code, const char *text)
{
    player_sendf(&session->player, "bye %s %s", code, text);
    close_connection(session);
}

static void send_reply(struct session *session, const char *fields)
{
    struct text *line = &session->player.hall->scratch;
    text_clear(line);
    text_add(line, "ok ");
    text_add(line, session->command->verb);
    text_add(line, fields);
    text_add_char(line, '\n');
    conn_send(session->player.conn, line->bytes, line->length, SEND_REPLY);
    session->command = NULL;
    wake(session);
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
    char *line = xasprintf("err %s %s", error_name(refusal->code), refusal->why.text);
    if (session->is_strict) {
        /* A wait can fail in the middle of another player's command, so work() does the closing. */
        session->fatal_error = line;
        if (player_is_playing(&session->player))
            session_act(session, (struct action){.kind = ACTION_RESIGN}, finish_strict_resignation);
        wake(session);
        return;
    }
    player_sendf(&session->player, "%s", line);
    free(line);
    session->command = NULL;
    wake(session);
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
    wake(session);
    return session->player.conn != NULL;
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
    request->action.seat = session->player.seat;
    table_submit(session->player.table, request);
}

/* It may hold a password. */
static void free_line(char *line)
{
    if (line)
        explicit_bzero(line, strlen(line));
    free(line);
}

static void run_line(struct session *session, const char *line, size_t length)
{
    if (!command_run(session, line, length))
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
    switch (conn_take_line(session->player.conn, line, &length)) {
    case INBOX_LINE:
        run_line(session, line, length);
        return true;
    case INBOX_TOO_LONG:
        command_refuse_long_line(session);
        return true;
    case INBOX_ENDED:
        close_connection(session);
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
    return player->conn && !session->command && !session->is_paused && !session->fatal_error &&
           !player->joining && !computer_owes_answer(player) && !player->hall->closing &&
           !conn_is_congested(player->conn);
}

static void work(struct later *later)
{
    struct session *session = CONTAINER_OF(later, struct session, work);
    if (!session->player.conn) {
        if (session->holds == 0) {
            free_line(session->postponed_line);
            free(session->fatal_error);
            free(session);
        }
        return;
    }
    wait_review(session);
    for (int lines = 0; can_run(session) && run_next_line(session);) {
        if (++lines == LINES_IN_A_TURN) {
            later_cancel(later);
            later_schedule(later, PHASE_BACKGROUND);
            return;
        }
    }
    if (session->fatal_error && session->holds == 0 && session->player.conn) {
        player_sendf(&session->player, "%s", session->fatal_error);
        session_end(session, "quit", "Stopping at the first error, as strict asked.");
    }
}

static void on_timer(struct timer *timer)
{
    struct session *session = CONTAINER_OF(timer, struct session, timer);
    session->is_paused = false;
    wake(session);
}

static void on_changed(struct player *player)
{
    wait_review(session_of(player));
    wake(session_of(player));
}

static void on_dismiss(struct player *player, const char *code, const char *text)
{
    session_end(session_of(player), code, text);
}

static void greet(const struct player *player)
{
    bool members_only = player->hall->settings.members_only;
    player_sendf(player, "hello inarow %d name=%s%s", PROTOCOL_VERSION, player->identity->name,
                 members_only ? " members=only" : "");
    if (members_only)
        player_sendf(player, "# This server is for members. Type: login NAME PASSWORD");
    player_sendf(player, "# Type play for tic-tac-toe, or play gomoku. Add room=WORD to meet a "
                         "friend,\n# or bot=3 to play the computer. name NAME sets your name; "
                         "help lists the rest.");
}

static void *on_opened(struct conn *conn, void *context)
{
    static const struct player_handler handler = {.changed = on_changed, .dismiss = on_dismiss};
    struct hall *hall = context;
    if (ban_exists(hall->bans, conn_origin(conn))) {
        static const char farewell[] = "bye banned Your address is banned from this server.\n";
        log_info("refused %s: banned", conn_origin(conn));
        conn_send(conn, farewell, sizeof farewell - 1, SEND_NOW);
        conn_finish(conn);
        return NULL;
    }
    struct session *session = xcalloc(1, sizeof *session);
    session->work.run = work;
    session->timer.fire = on_timer;
    player_join(&session->player, hall, conn, &handler);
    log_debug("%s came from %s", session->player.identity->name, conn_origin(conn));
    greet(&session->player);
    return session;
}

static void on_ready(void *session)
{
    wake(session);
}

static void on_lost(void *session)
{
    leave(session);
}

const struct conn_handler SESSION_HANDLER = {
    .opened = on_opened, .ready = on_ready, .lost = on_lost};
