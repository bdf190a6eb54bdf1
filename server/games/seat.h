/* Players come to seats and leave them. A seat's user is gone when its last player has left. */
#pragma once

#include "server/games/player.h"

/* Puts down the game in hand, if there is one. */
void seat_leave(struct player *player);

/* For a game that is starting. */
void seat_take_new(struct player *player, struct table_seat *seat);

/* The seat passes to the player's user, and the player is sent the game's state. */
void seat_return(struct player *player, struct table_seat *seat);

/* `silent_ms` is how long ago the user was last heard from. */
void seat_mark_gone(struct table_seat *seat, int64_t silent_ms);
