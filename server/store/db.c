#include "server/store/db.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

enum { BUSY_TIMEOUT_MS = 2000 };

struct statement {
    struct db_key key;
    sqlite3_stmt *prepared;
};

struct db {
    sqlite3 *handle;
    enum db_failure failed;
    bool has_open_query;
    size_t statement_count;
    struct statement *statements;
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
    for (size_t i = 0; i < db->statement_count; i++)
        sqlite3_finalize(db->statements[i].prepared);
    free(db->statements);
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
    db->failed = DB_BAD_DATA;
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&db->error, format, arguments);
    va_end(arguments);
}

static void check(struct db *db, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE || db->failed)
        return;
    db_fail(db, "%s", sqlite3_errmsg(db->handle));
    if (status != SQLITE_CONSTRAINT && status != SQLITE_CORRUPT && status != SQLITE_MISMATCH &&
        status != SQLITE_TOOBIG && status != SQLITE_ERROR)
        db->failed = DB_UNUSABLE;
}

enum db_failure db_failure(const struct db *db)
{
    return db->failed;
}

void db_script(struct db *db, const char *sql)
{
    db_end_queries(db);
    if (!db->failed)
        check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *statement_for(struct db *db, struct db_key key,
                                   void (*write)(struct text *sql, struct db_key key))
{
    for (size_t i = 0; i < db->statement_count; i++)
        if (db->statements[i].key.source == key.source &&
            db->statements[i].key.literal == key.literal)
            return db->statements[i].prepared;
    struct text sql = {0};
    write(&sql, key);
    sqlite3_stmt *prepared = NULL;
    check(db, sqlite3_prepare_v3(db->handle, sql.bytes, -1, SQLITE_PREPARE_PERSISTENT, &prepared,
                                 NULL));
    text_free(&sql);
    if (prepared) {
        db->statements =
            xrealloc(db->statements, (db->statement_count + 1) * sizeof *db->statements);
        db->statements[db->statement_count++] = (struct statement){key, prepared};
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

sqlite3_stmt *db_prepare(struct db *db, struct db_key key,
                         void (*write)(struct text *sql, struct db_key key),
                         const struct db_value *values)
{
    sqlite3_stmt *statement = db->failed ? NULL : statement_for(db, key, write);
    if (!statement)
        return NULL;
    db->has_open_query |= sqlite3_column_count(statement) > 0;
    sqlite3_reset(statement);
    for (int i = 0; values && values[i].type; i++)
        check(db, bind_value(statement, i + 1, &values[i]));
    return statement;
}

static void write_literal(struct text *sql, struct db_key key)
{
    text_add(sql, key.literal);
}

sqlite3_stmt *db_query(struct db *db, const char *sql, const struct db_value *values)
{
    return db_prepare(db, (struct db_key){NULL, sql}, write_literal, values);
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
    db_next(db, db_query(db, sql, values));
    return db->failed ? 0 : sqlite3_changes(db->handle);
}

const char *db_text(sqlite3_stmt *row, int column)
{
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

void db_end_queries(struct db *db)
{
    for (size_t i = 0; db->has_open_query && i < db->statement_count; i++)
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
    db->failed = DB_WORKS;
    return true;
}

void db_truncate_log(struct db *db)
{
    sqlite3_busy_timeout(db->handle, 0);
    sqlite3_wal_checkpoint_v2(db->handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(db->handle, BUSY_TIMEOUT_MS);
}
