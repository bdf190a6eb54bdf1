#include "server/games/lifecycle.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/games/watch.h"

static void on_work(struct later *later)
{
    struct table *table = CONTAINER_OF(later, struct table, work);
    table->tables->run(table);
}

static void on_timer(struct timer *timer)
{
    table_wake(CONTAINER_OF(timer, struct table, timer));
}

struct table *table_new(struct tables *tables, struct stored_game *game, enum saved_source source)
{
    struct table *table = xcalloc(1, sizeof *table);
    *table = (struct table){
        .tables = tables,
        .seats = {{.table = table, .index = SEAT_FIRST}, {.table = table, .index = SEAT_SECOND}},
        .saved = saved_game_new(tables->saved, game, source, &table->work),
        .work.run = on_work,
        .timer.fire = on_timer,
        .info = game->info,
        .match = game->match,
    };
    game->info = (struct game_info){0};
    return table;
}

static int compare_id(const struct table *a, const struct table *b)
{
    return (a->match.id > b->match.id) - (a->match.id < b->match.id);
}

/* `games` pages through them by number, so one that comes back from the disk goes in its place. */
void table_begin(struct table *table)
{
    struct tables *tables = table->tables;
    table->state = TABLE_RUNNING;
    if (table_is_slow(table)) {
        HASH_ADD(hh, tables->slow, match.id, sizeof table->match.id, table);
    } else if (table->match.id > tables->newest) {
        tables->newest = table->match.id;
        HASH_ADD(hh, tables->running, match.id, sizeof table->match.id, table);
    } else {
        HASH_ADD_INORDER(hh, tables->running, match.id, sizeof table->match.id, table, compare_id);
    }
}

void table_tell_opened(struct table *table)
{
    struct observer *observer;
    LL_FOREACH (table->tables->observers, observer)
        if (observer->opened)
            observer->opened(observer, table);
}

void table_finish(struct table *table)
{
    struct table **tables = table_is_slow(table) ? &table->tables->slow : &table->tables->running;
    if (table->state == TABLE_RUNNING)
        HASH_DEL(*tables, table);
    table->state = TABLE_FINISHED;
    watch_remove_watchers(table);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        table_seat_set_user(&table->seats[seat], NULL);
}

void table_free(struct table *table)
{
    table_finish(table);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        if (table->seats[seat].agent)
            table->seats[seat].agent->leave(table->seats[seat].agent);
        table_seat_set_address(&table->seats[seat], NULL);
    }
    later_cancel(&table->work);
    timer_stop(&table->timer);
    saved_game_free(table->saved);
    game_info_free(&table->info);
    free(table);
}

/* The time that an adjourned game has left goes on counting across restarts. */
static void adjourn(struct table *table)
{
    struct game_info *info = &table->info;
    if (!info->adjourned_s)
        info->adjourned_s = wall_seconds();
    const bool gone[2] = {!info->bot_levels[SEAT_FIRST], !info->bot_levels[SEAT_SECOND]};
    match_restore_adjourned(
        &table->match, gone, now_ms() - 1000 * max64(0, wall_seconds() - info->adjourned_s),
        saved_games_restarted_since(table->tables->saved, table->match.id, info->adjourned_s));
}

/* A slow game's clock has run on. Days off may have moved its deadline beyond the turn's time. */
static void catch_up_clock(struct table *table)
{
    struct game_clock *clock = &table->match.clock;
    int64_t *allowed_ms = &clock->left_ms[match_turn(&table->match).seat];
    int64_t left_ms = table->info.deadline_ms - slow_clock_now(&table->tables->slow_clock);
    *allowed_ms = max64(*allowed_ms, left_ms);
    clock->spent_ms = *allowed_ms - left_ms;
    clock->since_ms = now_ms();
}

/* An account finds its seat by signing in. A guest has only the seat's token. */
static void seat_account(struct table_seat *seat)
{
    const struct table *table = seat->table;
    int64_t account = table_seat_account(seat);
    if (!account)
        return;
    struct user *user =
        user_of_account(table->tables->users, account, table->match.names[seat->index]);
    table_seat_set_user(seat, user);
    user_release(&user);
}

struct table *table_load(struct tables *tables, struct stored_game *game, enum saved_source source)
{
    struct table *table = table_new(tables, game, source);
    if (match_is_over(&table->match)) {
        table_finish(table);
    } else {
        (table_is_slow(table) ? catch_up_clock : adjourn)(table);
        seat_account(&table->seats[SEAT_FIRST]);
        seat_account(&table->seats[SEAT_SECOND]);
        table_begin(table);
    }
    if (!table_is_slow(table))
        table_tell_opened(table);
    table_wake(table);
    return table;
}

struct table *table_unpark(struct tables *tables, struct stored_game *game)
{
    struct table *table = table_by_number(tables, game->match.id);
    return table ? table : table_load(tables, game, SAVED_PARKED);
}
