/* Who watches which running game. */
#pragma once

#include "server/games/player.h"

enum { WATCHES_MAX = 16 };

/* Each is in its table's list and in its player's. */
struct watch {
    struct table *table;
    struct player *player;
    bool missed_events; /* see audience.h */
    bool missed_offers;
    struct watch *prev, *next;
    struct watch *next_of_player;
};

/* False if they are watching too many already. */
bool watch_add(struct player *player, struct table *table);

/* A NULL table is every one. */
void watch_remove(struct player *player, const struct table *table);

void watch_remove_watchers(struct table *table);
bool watch_exists(const struct player *player, const struct table *table);
