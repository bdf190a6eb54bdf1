/*
 * Telling a table's players and watchers.
 *
 * Nothing that others do may fill a client's buffer, which would get it dropped. So while a player
 * is behind with its reading, it is sent only the events that its own moves bound; a watcher, none.
 * Each gets the game's `state` when it has caught up. Offers pass a muted client by in the same
 * way, and events a watcher whose address has used its allowance.
 */
#pragma once

#include "server/games/player.h"

/* Applies an event that is committed, or needn't be, and tells everyone at the table. */
void audience_apply(struct table *table, const struct match_event *event);

/* Sends what the player has missed, if it is ready for that. */
void audience_catch_up(struct player *player);
void audience_unmute(struct player *player);

/* For a watch that a subscription has made: sends `state`, now or when the player is ready. */
void audience_announce(struct watch *watch);

/* Sends `turn` to the players in the seat that must act. */
void audience_prompt(const struct table *table);

/* The same, to this player alone, if it is that seat's turn. */
void audience_prompt_player(const struct player *player, const struct table_seat *seat);

/* Repeats the opponent's open offer, if there is one. */
void audience_send_offer(const struct player *player, const struct table_seat *seat);

/* Calls each seated player's `changed`. */
void audience_notify(const struct table *table);

/* For the game in hand. */
void audience_send_start(const struct player *player, const char *token);

/* To each listener, with `turn`. */
void audience_send_slow_start(const struct table *table);

/* For a clock that has been set. */
void audience_send_state_to_all(const struct table *table);

/* `state`, then the board as the player views it, then `over` if it is. */
void audience_send_state(const struct player *player, const struct match *match, enum seat you);

/* `state`, `board`, and the picture if that is their view. */
void audience_send_board(const struct player *player, const struct match *match, enum seat you);

/* The text must be safe. Players don't hear watchers, who could otherwise advise them. */
void audience_say(const struct table *table, const struct player *speaker, const char *text);

/* In a slow game: whether anyone in that seat has opened it, and would hear chat now. */
bool audience_hears_chat(const struct table_seat *seat);
