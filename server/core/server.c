#include "server/core/server.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/lobby/aborts.h"
#include "server/store/schema.h"
#include "server/users/client.h"
#include "server/users/password.h"

void server_free(struct server *server)
{
    tables_close(&server->tables);
    tournaments_free(server->tournaments);
    aborts_free(server->aborts);
    stored_seeks_free(server->stored_seeks);
    lobby_free(server->lobby);
    computer_free(server->computer);
    users_close(&server->users);
    store_free(server->store);
    free(server);
}

struct server *server_open(struct db *db, const struct server_settings *settings,
                           struct problem *problem)
{
    struct server *server = xcalloc(1, sizeof *server);
    server->settings = *settings;
    server->store = store_new(db, settings->max_commit_delay_us);
    users_open(&server->users, settings->limits, server->store, db, settings->cheap_passwords);
    tables_open(&server->tables, &settings->games, server->store, &server->users);
    server->computer = computer_new(&server->tables);
    server->lobby = lobby_new(&server->tables);
    server->stored_seeks = stored_seeks_new(&server->tables, db);
    server->aborts = aborts_new(&server->tables, db);
    server->tournaments = tournaments_new(&server->tables, db);
    subscriptions_open(&server->subscriptions, &server->tables);
    tables_recover(&server->tables, db);
    if (schema_found_damage(db, problem)) {
        server_free(server);
        return NULL;
    }
    /* Only now, as a file that is refused is not written to. */
    guest_numbers_reserve_now(&server->users.guest_numbers, db);
    return server;
}

void server_begin_stopping(struct server *server)
{
    tables_stop(&server->tables);
    stored_seeks_stop(server->stored_seeks);
    computer_stop(server->computer);
    users_stop(&server->users);
}

bool server_is_quiet(const struct server *server)
{
    return store_is_idle(server->store) && computer_is_idle(server->computer) &&
           passwords_are_idle(server->users.passwords) && tournaments_are_idle(server->tournaments);
}

void server_dismiss_all(struct server *server, const char *code, const char *text)
{
    while (server->users.clients)
        server->users.clients->dismiss(server->users.clients, code, text);
}
