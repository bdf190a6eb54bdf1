/* A client, with what it has to do with games: the game in hand, and those that it watches. */
#pragma once

#include "server/games/table.h"
#include "server/users/client.h"

struct player {
    struct client client;
    struct table *table; /* the game in hand, running or finished; or NULL */
    enum seat seat;
    struct table_seat *picked; /* in the slow game that its current command is about; or NULL */
    struct picks *picks;       /* NULL until there is one; see listeners.h */
    bool rematch_fell_through;
    bool missed_events; /* of the game in hand; see audience.h */
    bool missed_offers;
    struct watch *watches;
    struct timer catch_up; /* set while its watches wait for its address's allowance */
    struct watched_results *watched_results; /* NULL until there is one; see watch.h */
    struct subscription *subscriptions;
    struct follow *follows; /* of tournaments */
    /* From the floor that runs its commands: its game or its seek has changed, and it has been
     * told how. This makes nobody leave. */
    void (*changed)(struct player *player);
    struct player *prev, *next; /* among those in its seat */
};

/* Every client is a player's. */
static inline struct player *player_of(struct client *client)
{
    return CONTAINER_OF(client, struct player, client);
}

/* The game that the current command is about, or NULL; and the player's seat in it. */
static inline struct table *player_table(const struct player *player)
{
    return player->picked ? player->picked->table : player->table;
}

static inline enum seat player_seat(const struct player *player)
{
    return player->picked ? player->picked->index : player->seat;
}

static inline bool player_is_playing(const struct player *player)
{
    return player->table && !match_is_over(&player->table->match);
}

static inline bool player_is_joining(const struct player *player)
{
    return user_is_joining(player->client.user);
}

static inline bool player_awaits_rematch(const struct player *player)
{
    return player->table && player->table->match.offers[player->seat] == OFFER_REMATCH;
}
