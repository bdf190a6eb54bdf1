#include "server/store/db.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

enum { MAX_STATEMENTS = 96, BUSY_TIMEOUT_MS = 2000 };

struct db {
    sqlite3 *handle;
    bool failed;
    bool has_open_query;
    int statement_count;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[MAX_STATEMENTS];
    struct problem error;
};

struct db *db_open(const char *path, int flags, struct problem *problem)
{
    struct db *db = xcalloc(1, sizeof *db);
    if (sqlite3_open_v2(path, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        int cause = sqlite3_system_errno(db->handle);
        problem_set(problem, "cannot open %s: %s", path,
                    cause ? strerror(cause) : sqlite3_errmsg(db->handle));
        db_close(db);
        return NULL;
    }
    sqlite3_busy_timeout(db->handle, BUSY_TIMEOUT_MS);
    return db;
}

void db_close(struct db *db)
{
    for (int i = 0; i < db->statement_count; i++)
        sqlite3_finalize(db->statements[i].prepared);
    sqlite3_close(db->handle);
    free(db);
}

sqlite3 *db_handle(const struct db *db)
{
    return db->handle;
}

void db_fail(struct db *db, const char *format, ...)
{
    if (db->failed)
        return;
    db->failed = true;
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&db->error, format, arguments);
    va_end(arguments);
}

static void check(struct db *db, int status)
{
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        db_fail(db, "%s", sqlite3_errmsg(db->handle));
}

void db_script(struct db *db, const char *sql)
{
    db_end_queries(db);
    if (!db->failed)
        check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *statement_for(struct db *db, const char *sql)
{
    for (int i = 0; i < db->statement_count; i++)
        if (db->statements[i].sql == sql)
            return db->statements[i].prepared;

    sqlite3_stmt *prepared = NULL;
    check(db, sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &prepared, NULL));
    if (prepared) {
        assert(db->statement_count < MAX_STATEMENTS);
        db->statements[db->statement_count].sql = sql;
        db->statements[db->statement_count++].prepared = prepared;
    }
    return prepared;
}

static int bind_value(sqlite3_stmt *statement, int index, const struct db_value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, index, value->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob(statement, index, value->bytes, value->length, SQLITE_STATIC);
    }
}

static sqlite3_stmt *prepare(struct db *db, const char *sql, const struct db_value *values)
{
    sqlite3_stmt *statement = db->failed ? NULL : statement_for(db, sql);
    if (!statement)
        return NULL;
    sqlite3_reset(statement);
    for (int i = 0; values && values[i].type; i++)
        check(db, bind_value(statement, i + 1, &values[i]));
    return statement;
}

sqlite3_stmt *db_query(struct db *db, const char *sql, const struct db_value *values)
{
    db->has_open_query = true;
    return prepare(db, sql, values);
}

bool db_next(struct db *db, sqlite3_stmt *query)
{
    if (db->failed)
        return false;
    int status = sqlite3_step(query);
    check(db, status);
    return status == SQLITE_ROW;
}

sqlite3_stmt *db_row(struct db *db, const char *sql, const struct db_value *values)
{
    sqlite3_stmt *query = db_query(db, sql, values);
    return db_next(db, query) ? query : NULL;
}

int64_t db_integer(struct db *db, const char *sql, const struct db_value *values)
{
    sqlite3_stmt *row = db_row(db, sql, values);
    return row ? sqlite3_column_int64(row, 0) : 0;
}

int db_run(struct db *db, const char *sql, const struct db_value *values)
{
    db_next(db, prepare(db, sql, values));
    return db->failed ? 0 : sqlite3_changes(db->handle);
}

const char *db_text(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

void db_end_queries(struct db *db)
{
    for (int i = 0; db->has_open_query && i < db->statement_count; i++)
        if (sqlite3_stmt_busy(db->statements[i].prepared))
            sqlite3_reset(db->statements[i].prepared);
    db->has_open_query = false;
}

bool db_take_error(struct db *db, struct problem *problem)
{
    db_end_queries(db);
    if (!db->failed)
        return false;
    if (!sqlite3_get_autocommit(db->handle))
        sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    *problem = db->error;
    db->failed = false;
    return true;
}
