#include "tests/fake/world.h"

#include <err.h>
#include <sodium.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/random.h"
#include "server/store/schema.h"

/* With this file system, a database lasts as long as any connection to it. */
#define DATABASE "file:/world?vfs=memdb"

enum { MAX_TABLES = 64 };

static struct {
    struct server_settings settings;
    struct server *server;
    struct db *db;
    struct db *observer;
    struct random random;
    bool disk_is_full;
    bool keeps_database;
    sqlite3_stmt *emptying[MAX_TABLES];
} world;

static uint32_t seeded_word(void)
{
    return (uint32_t)random_next(&world.random);
}

static void seeded_bytes(void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)seeded_word();
}

static int veto_commit(void *context)
{
    (void)context;
    return world.disk_is_full;
}

static _Noreturn void give_up(const char *why)
{
    warnx("%s", why);
    abort();
}

/* Prepares a DELETE for each table. */
static void prepare_emptying(void)
{
    sqlite3_stmt *tables =
        db_query(world.db, "SELECT name FROM sqlite_schema WHERE type = 'table'", NULL);
    for (int i = 0; db_next(world.db, tables); i++) {
        char *sql = xasprintf("DELETE FROM %s", db_text(tables, 0));
        if (i == MAX_TABLES - 1 ||
            sqlite3_prepare_v2(db_handle(world.db), sql, -1, &world.emptying[i], NULL) != SQLITE_OK)
            give_up(sql);
        free(sql);
    }
}

/* Returns how many rows there were. */
static int empty_database(void)
{
    int rows = 0;
    struct problem problem;
    world.disk_is_full = false;
    db_run(world.db, "BEGIN", NULL);
    for (sqlite3_stmt **statement = world.emptying; *statement; statement++) {
        if (sqlite3_step(*statement) != SQLITE_DONE)
            give_up(sqlite3_errmsg(db_handle(world.db)));
        rows += sqlite3_changes(db_handle(world.db));
        sqlite3_reset(*statement);
    }
    db_run(world.db, "COMMIT", NULL);
    if (db_take_error(world.db, &problem))
        give_up(problem.text);
    return rows;
}

static void open_database(void)
{
    struct problem problem;
    if (!(world.db = schema_open(DATABASE, &SCHEMA, SYNC_NORMAL, &problem)))
        give_up(problem.text);
    sqlite3_commit_hook(db_handle(world.db), veto_commit, NULL);
}

static struct server *start(void)
{
    struct problem problem;
    if (!world.keeps_database)
        open_database();
    if (!(world.server = server_open(world.db, &world.settings, &problem)))
        give_up(problem.text);
    return world.server;
}

static void stop(void)
{
    server_begin_stopping(world.server);
    world_settle();
    server_dismiss_all(world.server, "shutdown", "The world is ending.");
    world_settle();
    server_free(world.server);
    if (!world.keeps_database)
        schema_close(world.db);
}

static void open_observer(void)
{
    struct problem problem;
    sqlite3_config(SQLITE_CONFIG_URI, 1);
    if (!(world.observer = db_open(DATABASE, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, &problem)))
        give_up(problem.text);
}

void world_keep_database(void)
{
    if (world.keeps_database)
        return;
    world.keeps_database = true;
    open_observer();
    open_database();
    prepare_emptying();
    if (empty_database() > 0)
        give_up("a new database has rows, so an emptied one can't stand in for it");
}

struct server *world_open(const struct server_settings *settings, uint64_t seed)
{
    static randombytes_implementation seeded = {.random = seeded_word, .buf = seeded_bytes};
    randombytes_set_implementation(&seeded);
    if (!world.keeps_database)
        open_observer();
    if (sodium_init() < 0)
        abort();
    world.random.state = seed;
    world.disk_is_full = false;
    world.settings = *settings;
    world.settings.cheap_passwords = true;
    return start();
}

void world_close(void)
{
    stop();
    if (world.keeps_database)
        empty_database();
    else
        db_close(world.observer);
}

struct server *world_restart(int64_t downtime_ms)
{
    stop();
    world_advance(downtime_ms);
    return start();
}

void world_settle(void)
{
    do
        later_run();
    while (later_is_pending() || fake_worker_step());
}

void world_advance(int64_t duration_ms)
{
    int64_t until_ms = now_ms() + duration_ms;
    do
        world_settle();
    while (fake_timer_step(until_ms));
}

void world_set_disk_full(bool full)
{
    world.disk_is_full = full;
}

int64_t world_query(const char *sql)
{
    struct problem problem;
    int64_t answer = db_integer(world.observer, sql, NULL);
    if (db_take_error(world.observer, &problem))
        give_up(problem.text);
    return answer;
}

struct db *world_database(void)
{
    return world.observer;
}
