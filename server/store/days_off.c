#include "server/store/days_off.h"

#include "server/store/columns.h"
#include "server/store/slow_clock.h"
#include "server/store/slow_games.h"

static const struct column COLUMNS[] = {
    COLUMN("account", struct days_off, account),
    COLUMN("year", struct days_off, year),
    COLUMN("used", struct days_off, used_ms),
    COLUMN("until", struct days_off, until_ms),
};
static const struct layout DAYS_OFF = {"days_off", COLUMNS, COUNT_OF(COLUMNS)};

static bool is_possible(struct days_off days_off)
{
    return db_is_plausible(days_off.used_ms) && db_is_plausible(days_off.until_ms);
}

struct days_off days_off_read(struct db *db, int64_t account)
{
    struct days_off days_off;
    sqlite3_stmt *query = row_select(db, &DAYS_OFF, "WHERE account = ?", DB_WITH(DB_INT(account)));
    return row_next(db, &DAYS_OFF, query, &days_off) && is_possible(days_off)
               ? days_off
               : (struct days_off){.account = account};
}

void days_off_write(struct db *db, struct days_off days_off, int64_t shift_ms, int64_t now_ms)
{
    db_run(db, "DELETE FROM days_off WHERE account = ?", DB_WITH(DB_INT(days_off.account)));
    row_insert(db, &DAYS_OFF, &days_off);
    db_run(db,
           "UPDATE slow_games SET deadline = max(?3, deadline + ?2) WHERE +deadline > ?3"
           " AND " SLOW_GAME_IS_HELD,
           DB_WITH(DB_INT(days_off.account), DB_INT(shift_ms), DB_INT(now_ms)));
    slow_clock_store(db, now_ms);
}

void days_off_load(struct db *db, int64_t now_ms,
                   void (*found)(struct days_off days_off, void *context), void *context)
{
    struct days_off days_off;
    sqlite3_stmt *query = row_select(db, &DAYS_OFF, "WHERE until > ?", DB_WITH(DB_INT(now_ms)));
    while (row_next(db, &DAYS_OFF, query, &days_off))
        if (is_possible(days_off))
            found(days_off, context);
}
