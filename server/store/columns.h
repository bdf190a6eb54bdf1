/*
 * Ties a table's columns, by name, to the fields of a struct. The SQL is written from that list, so
 * a new column is one migration and one line there, wherever SQLite puts it in the row.
 */
#pragma once

#include "common/match/match.h"
#include "server/store/db.h"

/* When it comes from a row, it lasts until that query's next step. */
struct blob {
    const void *bytes;
    size_t length;
};

enum { HASH_BYTES = 16 };

enum column_type {
    COLUMN_INT64,
    COLUMN_INT32,
    COLUMN_UINT8,
    COLUMN_OWNED_TEXT,    /* char *: reading allocates it */
    COLUMN_BORROWED_TEXT, /* const char *: lasts as a blob does */
    COLUMN_NAME,
    COLUMN_HASH, /* left as it is if the stored value has another length */
    COLUMN_BLOB,
};

struct column {
    const char *name;
    enum column_type type;
    size_t offset;
};

/* clang-format off */
#define COLUMN(name, record, field)                                                                \
    {(name),                                                                                       \
     _Generic(&((record *)0)->field,                                                               \
              int64_t *: COLUMN_INT64, int32_t *: COLUMN_INT32, uint8_t *: COLUMN_UINT8,           \
              char **: COLUMN_OWNED_TEXT, const char **: COLUMN_BORROWED_TEXT,                     \
              char (*)[NAME_SIZE]: COLUMN_NAME, uint8_t (*)[HASH_BYTES]: COLUMN_HASH,              \
              struct blob *: COLUMN_BLOB),                                                         \
     offsetof(record, field)}
/* clang-format on */

/* It must be static, as statements are kept by its address. */
struct layout {
    const char *table;
    const struct column *columns;
    size_t column_count;
};

void row_insert(struct db *db, const struct layout *layout, const void *record);

/* Starts a query for row_next(). `clauses`, such as "WHERE id = ?", must be a literal. */
sqlite3_stmt *row_select(struct db *db, const struct layout *layout, const char *clauses,
                         const struct db_value *values);

/* A stored name, made fit to be one word of a line, whatever its bytes have become. */
void column_name(sqlite3_stmt *row, int index, char name[NAME_SIZE]);

/* Reads the query's next row into the record, if there is one. */
bool row_next(struct db *db, const struct layout *layout, sqlite3_stmt *query, void *record);
