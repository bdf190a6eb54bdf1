/* Databases that earlier releases wrote, from formats/, open whole. */
#include <sqlite3.h>

#include "tests/support/system.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(formats);

static struct stage *serve_database(int version)
{
    struct server *server = server_new("");
    const char *dump = read_file(format("tests/system/formats/database-%d.sql", version), NULL);
    sqlite3 *db;
    CHECK(sqlite3_open(format("%s/inarow.db", server->data), &db) == SQLITE_OK);
    CHECK(sqlite3_exec(db, dump, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(db);
    server_launch(server);
    return stage_new(server);
}

Test(formats, database_version_1)
{
    const char *path = "tests/system/formats/database-1.txt";
    stage_play(serve_database(1), read_file(path, NULL), path, 1);
}

Test(formats, database_version_2)
{
    const char *path = "tests/system/formats/database-2.txt";
    stage_play(serve_database(2), read_file(path, NULL), path, 1);
}
