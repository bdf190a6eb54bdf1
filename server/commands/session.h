/*
 * One connection's commands, which run in order. A command may finish later, and the next doesn't
 * start until it has had its reply: waits, commits, queries and logins all work that way.
 */
#pragma once

#include "server/commands/command.h"
#include "server/core/server.h"
#include "server/games/player.h"

/* What a command needs to hear while it waits, as `wait` and `queue` do. */
struct waiter {
    void (*review)(struct waiter *waiter);  /* something has changed; may be NULL */
    void (*abandon)(struct waiter *waiter); /* the client is leaving */
};

/* Freed when its client has left and nothing holds it. */
struct session {
    struct player player;
    struct server *server;
    const struct command *command; /* the one that has no reply yet */
    struct later work;
    int holds;
    bool is_strict;
    bool is_repeating; /* the command postponed itself, and this is its next try */
    bool is_paused;
    bool failed_login;
    int64_t commands_run;
    int opening_cost; /* of its first lines, which never wait; see dispatch.c */
    bool has_opened;  /* those are over */
    struct attempts {
        int64_t game;
        int act; /* with the game, this names a turn */
        int count;
    } attempts;             /* to act, in its latest turn */
    struct request request; /* for the command in progress */
    struct waiter *waiter;
    char *postponed_line;
    char *fatal_error; /* under `strict`, until the connection is closed */
    struct timer timer;
};

static inline struct session *session_of(struct client *client)
{
    return CONTAINER_OF(client, struct session, player.client);
}

static inline struct user *session_user(const struct session *session)
{
    return session->player.client.user;
}

/* Of any of their devices; NULL if they have none. */
const struct seek *session_seek(const struct session *session);

/* For an opponent, for an answer to a rematch, or for a game to start. */
bool session_is_waiting(const struct session *session);

/* Has it run its next commands, if it can, later in this turn. */
void session_wake(struct session *session);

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

/* Returns whether its client is still there. If not, the session must not be touched again. */
bool session_release(struct session *session);

/* Holds the session, and readies its request. Its `done` starts with request_session(). */
struct request *session_request(struct session *session,
                                void (*done)(struct request *, const struct refusal *));

/* Releases the session. NULL if its client has left. */
struct session *request_session(struct request *request);

/* A `done` that gives the reply. */
void request_reply(struct request *request, const struct refusal *refusal);

/* Asks something of the command's game (player_table()), as this player. */
void session_act(struct session *session, struct action action,
                 void (*done)(struct request *, const struct refusal *));

/* For a connection that is lost: takes the client out of the lobby, its games and the users. */
void session_leave(struct session *session);

/* Leaves, and closes the connection. */
void session_close(struct session *session);

/* Says `bye`, and closes. */
void session_end(struct session *session, const char *code, const char *text);
