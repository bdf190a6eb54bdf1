#include "server/games/watch.h"

#include <stdlib.h>

#include "common/base/alloc.h"

bool watch_exists(const struct player *player, const struct table *table)
{
    const struct watch *watch = player->watches;
    while (watch && watch->table != table)
        watch = watch->next_of_player;
    return watch != NULL;
}

bool watch_add(struct player *player, struct table *table)
{
    if (watch_exists(player, table))
        return true;
    struct watch *watch;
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
}

void watch_remove_watchers(struct table *table)
{
    while (table->watchers)
        watch_remove(table->watchers->player, table);
}
