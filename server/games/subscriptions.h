/* Standing orders to watch each game of a room or of a player, as it starts. */
#pragma once

#include "server/games/player.h"

enum { SUBSCRIPTIONS_MAX = 16 };

struct subscriptions {
    struct observer observer;
    struct tables *tables;
    struct topic *topics; /* a hash table */
};

void subscriptions_open(struct subscriptions *all, struct tables *tables);

/*
 * To the games of that name that are public or in that room; with a NULL name, to that room's. The
 * player is sent the state of those that are running. False if they have too many already.
 */
bool subscription_add(struct subscriptions *all, struct player *player, const char *name,
                      const char *room);

/* It also stops watching the games that it brought. False if there was no such order. */
bool subscription_remove(struct subscriptions *all, struct player *player, const char *name,
                         const char *room);

void subscriptions_remove_all(struct subscriptions *all, struct player *player);
