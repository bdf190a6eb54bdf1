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
    bool is_unannounced; /* a subscription made it, and they have yet to hear of the game */
    struct watch *prev, *next;
    struct watch *next_of_player;
};

/* False if they are watching too many already. */
bool watch_add(struct player *player, struct table *table);

/* A NULL table is every one. */
void watch_remove(struct player *player, const struct table *table);

void watch_remove_watchers(struct table *table);
bool watch_exists(const struct player *player, const struct table *table);

/* The latest results of the games that a player watched, for a `wait` that comes after the end. */
struct watched_results {
    struct watched_result {
        int64_t game;
        enum result result;
        bool was_awaited;
    } latest[WATCHES_MAX]; /* oldest first; unused ones have game 0 */
};

void watch_note_result(struct player *player, const struct match *match);

/* That game's, or with 0 the oldest that no `wait` has had. NULL if there is none. */
struct watched_result *watch_find_result(const struct player *player, int64_t game);

/* Whether they watch that game, or did until it ended. */
bool watch_knows(const struct player *player, int64_t game);
