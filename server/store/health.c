#include "server/store/health.h"

#include "server/store/db.h"

enum { TRIAL_GAP_MS = 1000 };

/* Setting the version to what it is writes a page, and changes nothing. */
static void write_trial(struct job *job, struct db *db)
{
    (void)job;
    struct text sql = {0};
    text_add(&sql, "PRAGMA user_version = ");
    text_add_number(&sql, db_integer(db, "PRAGMA user_version", NULL));
    db_script(db, sql.bytes);
    text_free(&sql);
}

static void finish_trial(struct job *job, bool succeeded)
{
    (void)succeeded;
    CONTAINER_OF(job, struct store_health, trial)->is_trying = false;
}

bool store_health_check(struct store_health *health, struct store *store)
{
    if (!store_is_failing(store))
        return true;
    if (!health->is_trying && store_has_worked_for(store, TRIAL_GAP_MS)) {
        *health = (struct store_health){{.run = write_trial, .done = finish_trial}, true};
        store_write(store, &health->trial);
    }
    return false;
}
