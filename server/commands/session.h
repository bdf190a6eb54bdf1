/*
 * Runs one connection's commands, in order. A command may finish later, and the next doesn't start
 * until it has had its reply: waits, commits, queries and logins all work that way.
 */
#pragma once

#include "server/net/conn.h"
#include "server/play/table.h"

/* Freed when its player has left and nothing holds it. */
struct session {
    struct player player;
    const struct command *command; /* the one that has no reply yet */
    struct later work;
    int holds;
    bool is_strict;
    bool is_repeating; /* the command postponed itself, and this is its next try */
    bool is_paused;
    int64_t rate_debt_us;    /* when its allowance of commands will be full again */
    struct request request;  /* for the command in progress */
    struct waiting *waiting; /* see wait.c */
    char *postponed_line;
    char *fatal_error; /* under `strict`, until the connection is closed */
    struct timer timer;
};

/* Its context is the hall. */
extern const struct conn_handler SESSION_HANDLER;

static inline struct session *session_of(struct player *player)
{
    return CONTAINER_OF(player, struct session, player);
}

/* Every command ends in exactly one of these. `fields` starts with a space. */
void reply_ok(struct session *session);
PRINTF_LIKE(2, 3) void reply_ok_with(struct session *session, const char *fields, ...);
void reply_error(struct session *session, const struct refusal *refusal);

/* Runs no command until then. */
void session_pause(struct session *session, int64_t until_ms);

/* Instead of a reply, for now: the same line is run again at that time. */
void session_postpone(struct session *session, int64_t until_ms);

/* Keeps the session in memory, for work that will come back to it. */
void session_hold(struct session *session);

/* Returns whether its player is still there. If not, the session must not be touched again. */
bool session_release(struct session *session);

/* Holds the session, and readies its request. Its `done` starts with request_session(). */
struct request *session_request(struct session *session,
                                void (*done)(struct request *, const struct refusal *));

/* Releases the session. NULL if its player has left. */
struct session *request_session(struct request *request);

/* A `done` that gives the reply. */
void request_reply(struct request *request, const struct refusal *refusal);

/* Asks something of the game in hand, as this player. */
void session_act(struct session *session, struct action action,
                 void (*done)(struct request *, const struct refusal *));

/* Says `bye`, and closes. */
void session_end(struct session *session, const char *code, const char *text);
