#include "server/games/watch.h"

#include <stdlib.h>

#include "common/base/alloc.h"

static struct watch *find(const struct player *player, const struct table *table)
{
    struct watch *watch = player->watches;
    while (watch && watch->table != table)
        watch = watch->next_of_player;
    return watch;
}

bool watch_exists(const struct player *player, const struct table *table)
{
    return find(player, table) != NULL;
}

bool watch_add(struct player *player, struct table *table)
{
    struct watch *watch = find(player, table);
    if (watch) {
        watch->is_unannounced = false; /* they have asked for it by its number */
        return true;
    }
    int count;
    LL_COUNT2(player->watches, watch, count, next_of_player);
    if (count == WATCHES_MAX)
        return false;
    watch = xcalloc(1, sizeof *watch);
    *watch = (struct watch){.table = table, .player = player};
    DL_APPEND(table->watchers, watch);
    LL_PREPEND2(player->watches, watch, next_of_player);
    table->watcher_count++;
    return true;
}

void watch_remove(struct player *player, const struct table *table)
{
    for (struct watch **link = &player->watches; *link;) {
        struct watch *watch = *link;
        if (table && watch->table != table) {
            link = &watch->next_of_player;
            continue;
        }
        *link = watch->next_of_player;
        DL_DELETE(watch->table->watchers, watch);
        watch->table->watcher_count--;
        table_wake(watch->table);
        free(watch);
    }
    if (!player->watches)
        timer_stop(&player->catch_up);
}

void watch_remove_watchers(struct table *table)
{
    while (table->watchers) {
        struct player *player = table->watchers->player;
        watch_remove(player, table);
        watch_note_result(player, &table->match);
        player->changed(player);
    }
}

void watch_note_result(struct player *player, const struct match *match)
{
    if (!player->watched_results)
        player->watched_results = xcalloc(1, sizeof *player->watched_results);
    struct watched_result *latest = player->watched_results->latest;
    memmove(latest, latest + 1, (WATCHES_MAX - 1) * sizeof *latest);
    latest[WATCHES_MAX - 1] = (struct watched_result){.game = match->id, .result = match->result};
}

struct watched_result *watch_find_result(const struct player *player, int64_t game)
{
    for (int i = 0; player->watched_results && i < WATCHES_MAX; i++) {
        struct watched_result *each = &player->watched_results->latest[i];
        if (game ? each->game == game : each->game && !each->was_awaited)
            return each;
    }
    return NULL;
}

bool watch_knows(const struct player *player, int64_t game)
{
    const struct watch *watch = player->watches;
    while (watch && watch->table->match.id != game)
        watch = watch->next_of_player;
    return watch || (game && watch_find_result(player, game));
}
