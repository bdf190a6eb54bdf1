/*
 * An engine in a seat. It watches the match, asks the engine when that is due, judges the answer,
 * and says what to send. It knows no connection, so the engine thinks on through an outage.
 */
#pragma once

#include "client/bot/bot_engine.h"

struct bot_player;

/* Borrows the engine. `changed` is called from the loop when there may be a new action. */
struct bot_player *bot_player_new(struct event_base *base, struct bot_engine *engine,
                                  struct bot_engine_settings settings,
                                  void (*changed)(void *context), void *context);
void bot_player_free(struct bot_player *player);

/* Call it after every change of the match, which is borrowed. NULL is no match. */
void bot_player_follow(struct bot_player *player, const struct match *match, enum seat seat);

/* An act or a resignation, the same until the match shows it. False if none is due. */
bool bot_player_next_action(const struct bot_player *player, struct action *action);

/* Gives this game up. `why` is worded to follow "the engine". */
void bot_player_forfeit(struct bot_player *player, const char *why);

/* Why the engine can't play this kind of game at all; NULL if it can. */
const char *bot_player_refusal(const struct bot_player *player);
