/*
 * A thin layer over one SQLite connection. After the first error every call does nothing until
 * db_take_error(): SQLite may have rolled the transaction back, and what followed would then
 * commit on its own.
 */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/macros.h"
#include "common/base/problem.h"
#include "common/base/text.h"

struct db;

struct db_value {
    int type; /* SQLITE_INTEGER and so on; 0 ends a list */
    int length;
    union {
        int64_t integer;
        double real;
        const void *bytes; /* not copied: must last until the statement is done */
    };
};

#define DB_INT(value)                                                                              \
    {                                                                                              \
        .type = SQLITE_INTEGER, .integer = (value)                                                 \
    }
#define DB_REAL(value)                                                                             \
    {                                                                                              \
        .type = SQLITE_FLOAT, .real = (value)                                                      \
    }
#define DB_TEXT(string)                                                                            \
    {                                                                                              \
        .type = SQLITE_TEXT, .bytes = (string)                                                     \
    }
#define DB_BLOB(memory, size)                                                                      \
    {                                                                                              \
        .type = SQLITE_BLOB, .length = (int)(size), .bytes = (memory)                              \
    }

/* The values for a statement's parameters, in order. */
#define DB_WITH(...) ((const struct db_value[]){__VA_ARGS__, {0}})

/* `flags` are sqlite3_open_v2()'s. */
struct db *db_open(const char *path, int flags, struct problem *problem);
void db_close(struct db *db);
sqlite3 *db_handle(const struct db *db);

/* Several statements, not kept. */
void db_script(struct db *db, const char *sql);

/*
 * Statements are prepared once, and found again by these addresses. So below, `sql` must be a
 * literal. `values` may be NULL.
 */
struct db_key {
    const void *source;
    const char *literal;
};

/* For SQL that is written at run time: `write` is called the first time that the key is used. */
sqlite3_stmt *db_prepare(struct db *db, struct db_key key,
                         void (*write)(struct text *sql, struct db_key key),
                         const struct db_value *values);

sqlite3_stmt *db_query(struct db *db, const char *sql, const struct db_value *values);
bool db_next(struct db *db, sqlite3_stmt *query);

/* The first row, or NULL. */
sqlite3_stmt *db_row(struct db *db, const char *sql, const struct db_value *values);

/* The first column of the first row, or 0. */
int64_t db_integer(struct db *db, const char *sql, const struct db_value *values);

/* Returns how many rows it changed. */
int db_run(struct db *db, const char *sql, const struct db_value *values);

/* Whether a stored time or count is far enough from overflow to reckon with. */
static inline bool db_is_plausible(int64_t number)
{
    return number >= 0 && number < INT64_C(1) << 48;
}

/* Never NULL. */
const char *db_text(sqlite3_stmt *row, int column);

/* For data that SQLite reads happily, but that makes no sense. */
PRINTF_LIKE(2, 3) void db_fail(struct db *db, const char *format, ...);

/* Empties the write-ahead log, if that needs no waiting and nothing fails. */
void db_truncate_log(struct db *db);

enum db_failure {
    DB_WORKS,
    DB_BAD_DATA, /* the fault is in the rows that were used, and other work could succeed */
    DB_UNUSABLE, /* a full or failing disk, a lock, or a lack of memory */
};

enum db_failure db_failure(const struct db *db);

/* Ends any queries that were left half read. */
void db_end_queries(struct db *db);

/* Whether anything failed since the last call. If so, any open transaction is rolled back. */
bool db_take_error(struct db *db, struct problem *problem);
