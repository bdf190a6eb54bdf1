#include "server/store/columns.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/wire/unicode.h"

enum { MAX_COLUMNS = 64 };

static void write_names(struct text *sql, const struct layout *layout)
{
    for (size_t i = 0; i < layout->column_count; i++)
        text_addf(sql, "%s%s", i ? ", " : "", layout->columns[i].name);
}

static void write_insert(struct text *sql, struct db_key key)
{
    const struct layout *layout = key.source;
    text_addf(sql, "INSERT INTO %s (", layout->table);
    write_names(sql, layout);
    for (size_t i = 0; i < layout->column_count; i++)
        text_add(sql, i ? ", ?" : ") VALUES (?");
    text_add_char(sql, ')');
}

static void write_select(struct text *sql, struct db_key key)
{
    const struct layout *layout = key.source;
    text_add(sql, "SELECT ");
    write_names(sql, layout);
    text_addf(sql, " FROM %s %s", layout->table, key.literal);
}

static struct db_value value_of(enum column_type type, const void *field)
{
    const struct blob *blob = field;
    switch (type) {
    case COLUMN_INT64:
        return (struct db_value)DB_INT(*(const int64_t *)field);
    case COLUMN_INT32:
        return (struct db_value)DB_INT(*(const int32_t *)field);
    case COLUMN_UINT8:
        return (struct db_value)DB_INT(*(const uint8_t *)field);
    case COLUMN_OWNED_TEXT:
    case COLUMN_BORROWED_TEXT:
        return (struct db_value)DB_TEXT(*(const char *const *)field);
    case COLUMN_NAME:
        return (struct db_value)DB_TEXT(field);
    case COLUMN_HASH:
        return (struct db_value)DB_BLOB(field, HASH_BYTES);
    case COLUMN_BLOB:
        break;
    }
    /* SQLite would take a null pointer for NULL. */
    return (struct db_value)DB_BLOB(blob->bytes ? blob->bytes : "", blob->length);
}

void row_insert(struct db *db, const struct layout *layout, const void *record)
{
    struct db_value values[MAX_COLUMNS + 1];
    assert(layout->column_count <= MAX_COLUMNS);
    for (size_t i = 0; i < layout->column_count; i++)
        values[i] =
            value_of(layout->columns[i].type, (const char *)record + layout->columns[i].offset);
    values[layout->column_count].type = 0;
    db_next(db, db_prepare(db, (struct db_key){layout, NULL}, write_insert, values));
}

sqlite3_stmt *row_select(struct db *db, const struct layout *layout, const char *clauses,
                         const struct db_value *values)
{
    return db_prepare(db, (struct db_key){layout, clauses}, write_select, values);
}

static struct blob blob_in(sqlite3_stmt *row, int index)
{
    const void *bytes = sqlite3_column_blob(row, index);
    return (struct blob){bytes, (size_t)sqlite3_column_bytes(row, index)};
}

void column_name(sqlite3_stmt *row, int index, char name[NAME_SIZE])
{
    const char *stored = db_text(row, index);
    struct text safe = {0};
    text_add_safe(&safe, stored, strlen(stored));
    bool fits = safe.length > 0 && safe.length < NAME_SIZE;
    snprintf(name, NAME_SIZE, "%s", fits ? safe.bytes : "unknown");
    for (char *blank = name; (blank = strchr(blank, ' '));)
        *blank = '_';
    text_free(&safe);
}

static void read_field(sqlite3_stmt *row, int index, enum column_type type, void *field)
{
    switch (type) {
    case COLUMN_INT64:
        *(int64_t *)field = sqlite3_column_int64(row, index);
        break;
    case COLUMN_INT32:
        *(int32_t *)field = sqlite3_column_int(row, index);
        break;
    case COLUMN_UINT8:
        *(uint8_t *)field = (uint8_t)sqlite3_column_int(row, index);
        break;
    case COLUMN_OWNED_TEXT:
        *(char **)field = xstrdup(db_text(row, index));
        break;
    case COLUMN_BORROWED_TEXT:
        *(const char **)field = db_text(row, index);
        break;
    case COLUMN_NAME:
        column_name(row, index, field);
        break;
    case COLUMN_HASH:
        if (blob_in(row, index).length == HASH_BYTES)
            memcpy(field, blob_in(row, index).bytes, HASH_BYTES);
        break;
    case COLUMN_BLOB:
        *(struct blob *)field = blob_in(row, index);
        break;
    }
}

bool row_next(struct db *db, const struct layout *layout, sqlite3_stmt *query, void *record)
{
    if (!db_next(db, query))
        return false;
    for (size_t i = 0; i < layout->column_count; i++)
        read_field(query, (int)i, layout->columns[i].type,
                   (char *)record + layout->columns[i].offset);
    return true;
}
