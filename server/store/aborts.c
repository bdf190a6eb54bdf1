#include "server/store/aborts.h"

#include "server/store/columns.h"

static const struct column COLUMNS[] = {
    COLUMN("account", struct abort_record, account),
    COLUMN("seat", struct abort_record, seat),
    COLUMN("count", struct abort_record, count),
    COLUMN("latest", struct abort_record, latest_s),
};
static const struct layout ABORTS = {"aborts", COLUMNS, COUNT_OF(COLUMNS)};

static bool is_possible(struct abort_record record)
{
    return record.seat >= SEAT_FIRST && record.seat <= SEAT_NONE && record.count > 0 &&
           record.count < INT16_MAX && db_is_plausible(record.latest_s);
}

struct abort_record aborts_read(struct db *db, int64_t account)
{
    struct abort_record record;
    sqlite3_stmt *query = row_select(db, &ABORTS, "WHERE account = ?", DB_WITH(DB_INT(account)));
    return row_next(db, &ABORTS, query, &record) && is_possible(record)
               ? record
               : (struct abort_record){.account = account, .seat = SEAT_NONE};
}

void aborts_write(struct db *db, struct abort_record record)
{
    db_run(db, "DELETE FROM aborts WHERE account = ?", DB_WITH(DB_INT(record.account)));
    if (record.count > 0)
        row_insert(db, &ABORTS, &record);
}

void aborts_load_since(struct db *db, int64_t since_s,
                       void (*found)(struct abort_record record, void *context), void *context)
{
    struct abort_record record;
    sqlite3_stmt *query = row_select(db, &ABORTS, "WHERE latest >= ?", DB_WITH(DB_INT(since_s)));
    while (row_next(db, &ABORTS, query, &record))
        if (is_possible(record))
            found(record, context);
}
