#include "server/games/tables.h"

#include "server/games/away.h"
#include "server/games/lifecycle.h"
#include "server/games/quota.h"
#include "server/games/runner.h"
#include "server/store/sweep.h"

/* Its table finds that the game's time is up, and ends it as usual. */
static void found_expired(struct stored_game *game, void *tables)
{
    table_unpark(tables, game);
}

void tables_open(struct tables *tables, const struct tables_settings *settings, struct store *store,
                 struct users *users)
{
    *tables = (struct tables){
        .store = store,
        .saved = saved_games_new(store, &tables->slow_clock, settings->max_deserted),
        .sweep = sweep_new(store, POLICY_MAX_ADJOURNED_MS, found_expired, tables),
        .users = users,
        .run = table_run,
        .quota = quota_observer(),
        .grace_ms = settings->grace_ms,
    };
    tables_observe(tables, &tables->quota);
}

void tables_observe(struct tables *tables, struct observer *observer)
{
    LL_APPEND(tables->observers, observer);
}

static void found_unfinished(struct stored_game *game, void *tables)
{
    table_load(tables, game, SAVED_AT_START_UP);
}

void tables_recover(struct tables *tables, struct db *db)
{
    slow_clock_open(&tables->slow_clock, tables->store, db, found_expired, tables);
    away_open(tables, db);
    saved_games_recover(tables->saved, db, found_unfinished, tables);
}

void tables_stop(struct tables *tables)
{
    tables->closing = true;
    sweep_stop(tables->sweep);
    slow_clock_stop(&tables->slow_clock);
    saved_games_stop(tables->saved);
}

void tables_close(struct tables *tables)
{
    struct table *table, *next;
    HASH_ITER (hh, tables->running, table, next)
        table_free(table);
    HASH_ITER (hh, tables->slow, table, next)
        table_free(table);
    timer_stop(&tables->slow_clock.timer);
    away_close(tables);
    sweep_free(tables->sweep);
    saved_games_free(tables->saved);
    text_free(&tables->scratch);
}
