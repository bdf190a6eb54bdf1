#include "server/store/counters.h"

#include "server/store/db.h"

int64_t counter_get(struct db *db, const char *name)
{
    int64_t value =
        db_integer(db, "SELECT value FROM counters WHERE name = ?", DB_WITH(DB_TEXT(name)));
    if (db_is_plausible(value))
        return value;
    db_fail(db, "the counter \"%s\" is absurd", name);
    return 0;
}

void counter_set(struct db *db, const char *name, int64_t value)
{
    db_run(db, "INSERT OR REPLACE INTO counters (name, value) VALUES (?, ?)",
           DB_WITH(DB_TEXT(name), DB_INT(value)));
}
