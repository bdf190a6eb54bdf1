/*
 * Who hears a game from one of its seats. In a live game, that is whoever has it in hand. In a slow
 * one it is each client of the account that can take slow games, or has ever picked this one.
 */
#pragma once

#include "server/games/player.h"

/* The one after `previous`, or with NULL the first. */
struct player *listener_next(const struct table_seat *seat, const struct player *previous);

#define FOR_EACH_LISTENER(seat, player)                                                            \
    for (struct player * (player) = listener_next(seat, NULL); (player);                           \
         (player) = listener_next(seat, player))

bool player_listens_at(const struct player *player, const struct table *table);

/* Makes it the game of the player's current command, which keeps its table in memory. */
void player_pick(struct player *player, struct table_seat *seat);

/* When that command ends. */
void player_unpick(struct player *player);

bool player_has_picked(const struct player *player, int64_t game);
