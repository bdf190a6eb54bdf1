/* A seat is not a connection: players leave their seats, and come back to them. */
#pragma once

#include "server/play/table.h"

/* Puts down the game in hand. If it is running, the seat and the name are kept for the grace. */
void seat_leave(struct player *player);

/* For a game that is starting. Whatever was offered in the last one lapses unannounced. */
void seat_take_new(struct player *player, struct table *table, enum seat seat);

/* Sends the player the game's state. A connection that was in the seat is dismissed. */
void seat_return(struct player *player, struct table *table, enum seat seat);

/* `silent_ms` is how long ago the player was last heard from. */
void seat_mark_gone(struct table *table, enum seat seat, int64_t silent_ms);

/* The running game of an account, or NULL. */
struct table *seat_find(const struct hall *hall, int64_t account, enum seat *seat);
