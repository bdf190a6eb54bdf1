#include "server/games/subscriptions.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "server/games/audience.h"
#include "server/games/tables.h"
#include "server/games/watch.h"

/* Its key is a name's key or nothing, a space, and a room or nothing. */
struct topic {
    char *key;
    struct subscription *subscriptions;
    UT_hash_handle hh;
};

struct subscription {
    struct topic *topic;
    struct player *player;
    struct subscription *prev, *next;
    struct subscription *next_of_player;
};

static char *topic_key(const char *name, const char *room)
{
    char *player = name ? name_key(name) : NULL;
    char *key = xasprintf("%s %s", player ? player : "", room);
    free(player);
    return key;
}

static struct topic *find_topic(const struct subscriptions *all, const char *name, const char *room)
{
    char *key = topic_key(name, room);
    struct topic *topic;
    HASH_FIND_STR(all->topics, key, topic);
    free(key);
    return topic;
}

static void start_watching(struct player *player, struct table *table)
{
    /* A slow game would take up one of their watches for weeks. */
    if (!table_is_slow(table) && player->table != table && !watch_exists(player, table) &&
        watch_add(player, table))
        audience_announce(player->watches);
}

static void tell_topic(const struct topic *topic, struct table *table)
{
    const struct subscription *subscription;
    if (topic)
        DL_FOREACH (topic->subscriptions, subscription)
            start_watching(subscription->player, table);
}

static void on_opened(struct observer *observer, struct table *table)
{
    const struct subscriptions *all = CONTAINER_OF(observer, struct subscriptions, observer);
    if (!all->topics || table->state != TABLE_RUNNING)
        return;
    tell_topic(find_topic(all, NULL, table->info.room), table);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        tell_topic(find_topic(all, table->match.names[seat], table->info.room), table);
}

void subscriptions_open(struct subscriptions *all, struct tables *tables)
{
    *all = (struct subscriptions){.observer.opened = on_opened, .tables = tables};
    tables_observe(tables, &all->observer);
}

/* Calls `visit` for each running game of the topic. */
static void visit_games(const struct subscriptions *all, struct player *player, const char *name,
                        const char *room, void (*visit)(struct player *, struct table *))
{
    if (!name) {
        for (struct table *table = all->tables->running; table; table = table->hh.next)
            if (strcmp(table->info.room, room) == 0)
                visit(player, table);
        return;
    }
    const struct user *user = user_find(all->tables->users, name);
    for (const struct table_seat *seat = user ? user->seats : NULL; seat; seat = seat->next)
        if (seat->table->state == TABLE_RUNNING && strcmp(seat->table->info.room, room) == 0)
            visit(player, seat->table);
}

static struct subscription **link_to(struct player *player, const struct topic *topic)
{
    struct subscription **link = &player->subscriptions;
    while (*link && (*link)->topic != topic)
        link = &(*link)->next_of_player;
    return link;
}

static bool add(struct subscriptions *all, struct player *player, const char *name,
                const char *room)
{
    struct topic *topic = find_topic(all, name, room);
    struct subscription **link = link_to(player, topic);
    if (!*link) {
        const struct subscription *each;
        int count;
        LL_COUNT2(player->subscriptions, each, count, next_of_player);
        if (count == SUBSCRIPTIONS_MAX)
            return false;
        if (!topic) {
            topic = xcalloc(1, sizeof *topic);
            topic->key = topic_key(name, room);
            HASH_ADD_KEYPTR(hh, all->topics, topic->key, strlen(topic->key), topic);
        }
        struct subscription *subscription = *link = xcalloc(1, sizeof *subscription);
        *subscription = (struct subscription){.topic = topic, .player = player};
        DL_APPEND(topic->subscriptions, subscription);
    }
    visit_games(all, player, name, room, start_watching);
    return true;
}

bool subscription_add(struct subscriptions *all, struct player *player, const char *name,
                      const char *room)
{
    return (!name || !room[0] || add(all, player, name, "")) && add(all, player, name, room);
}

static void unlink_subscription(struct subscriptions *all, struct subscription **link)
{
    struct subscription *subscription = *link;
    struct topic *topic = subscription->topic;
    *link = subscription->next_of_player;
    DL_DELETE(topic->subscriptions, subscription);
    free(subscription);
    if (!topic->subscriptions) {
        HASH_DEL(all->topics, topic);
        free(topic->key);
        free(topic);
    }
}

static void stop_watching(struct player *player, struct table *table)
{
    watch_remove(player, table);
}

bool subscription_remove(struct subscriptions *all, struct player *player, const char *name,
                         const char *room)
{
    if (name && room[0])
        subscription_remove(all, player, name, "");
    struct subscription **link = link_to(player, find_topic(all, name, room));
    if (!*link)
        return false;
    unlink_subscription(all, link);
    visit_games(all, player, name, room, stop_watching);
    return true;
}

void subscriptions_remove_all(struct subscriptions *all, struct player *player)
{
    while (player->subscriptions)
        unlink_subscription(all, &player->subscriptions);
}
