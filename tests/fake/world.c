#include "tests/fake/world.h"

#include <err.h>
#include <sodium.h>
#include <stdlib.h>

#include "common/base/random.h"
#include "server/store/schema.h"

/* With this file system, a database lasts as long as any connection to it. */
#define DATABASE "file:/world?vfs=memdb"

static struct {
    struct server_settings settings;
    struct server *server;
    struct db *db;
    struct db *observer;
    struct random random;
    bool disk_is_full;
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

static struct server *start(void)
{
    struct problem problem;
    struct db *db = world.db = schema_open(DATABASE, &SCHEMA, SYNC_NORMAL, &problem);
    if (db)
        sqlite3_commit_hook(db_handle(db), veto_commit, NULL);
    world.server = db ? server_open(db, &world.settings, &problem) : NULL;
    if (!world.server) {
        warnx("%s", problem.text);
        abort();
    }
    return world.server;
}

static void stop(void)
{
    server_begin_stopping(world.server);
    world_settle();
    server_dismiss_all(world.server, "shutdown", "The world is ending.");
    world_settle();
    server_free(world.server);
    schema_close(world.db);
}

struct server *world_open(const struct server_settings *settings, uint64_t seed)
{
    static randombytes_implementation seeded = {.random = seeded_word, .buf = seeded_bytes};
    randombytes_set_implementation(&seeded);
    sqlite3_config(SQLITE_CONFIG_URI, 1);
    struct problem problem;
    world.observer = db_open(DATABASE, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, &problem);
    if (sodium_init() < 0 || !world.observer)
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
    if (db_take_error(world.observer, &problem)) {
        warnx("%s", problem.text);
        abort();
    }
    return answer;
}

struct db *world_database(void)
{
    return world.observer;
}
