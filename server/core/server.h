/* The server's floors, put together: everything that is live, but for the network. */
#pragma once

#include "common/base/problem.h"
#include "server/computer/computer.h"
#include "server/games/subscriptions.h"
#include "server/games/tables.h"
#include "server/lobby/lobby.h"
#include "server/lobby/stored_seeks.h"
#include "server/tournaments/tournaments.h"
#include "server/users/users.h"

struct server_settings {
    struct tables_settings games;
    struct limits limits;
    int32_t max_commit_delay_us; /* see store.h */
    bool members_only;
    bool cheap_passwords; /* for tests, which can't spare 64 MiB and a tenth of a second for each */
};

struct server {
    struct server_settings settings;
    struct store *store;
    struct users users;
    struct tables tables;
    struct computer *computer;
    struct lobby *lobby;
    struct stored_seeks *stored_seeks;
    struct tournaments *tournaments;
    struct subscriptions subscriptions;
    struct aborts *aborts;
};

/* Adjourns the unfinished games in the database, which is its alone until server_free(). */
struct server *server_open(struct db *db, const struct server_settings *settings,
                           struct problem *problem);

/* Stops the clocks and the computer. Commands that are under way will still finish. */
void server_begin_stopping(struct server *server);

static inline bool server_is_stopping(const struct server *server)
{
    return server->tables.closing;
}

/* Whether no other thread has work of the server's. */
bool server_is_quiet(const struct server *server);

/* Says `bye` to every client. */
void server_dismiss_all(struct server *server, const char *code, const char *text);

/* It must be quiet, and have no clients. */
void server_free(struct server *server);
