/* The index of each player's finished games. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct db;

/* `player` is a player key (accounts.h), and `room` is "" for none. */
void history_add(struct db *db, const char *player, const char *room, int64_t game);
void history_remove(struct db *db, const char *player, const char *room, int64_t game);

struct history_query {
    const char *player;  /* NULL for everyone's, in a room */
    const char *room;    /* that room's games; "" for those in none */
    bool with_all_rooms; /* those in none, and those in every room */
    int64_t before;
    int limit;
};

/* The games' numbers, newest first. */
void history_list(struct db *db, const struct history_query *query,
                  void (*found)(struct db *db, int64_t game, void *context), void *context);

/* A player's games beyond that number, in any room, oldest first. Returns how many. */
int history_after(struct db *db, const char *player, int64_t after, int limit, int64_t games[]);
