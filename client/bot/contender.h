/*
 * An engine in a seat. It watches the match, asks the engine when that is due, judges the answer,
 * and says what to send. It knows no connection, so the engine thinks on through an outage.
 */
#pragma once

#include "client/bot/mind.h"

struct contender;

/* Borrows the mind. `changed` is called from the loop when there may be a new action. */
struct contender *contender_new(struct event_base *base, struct mind *mind,
                                struct mind_settings settings, void (*changed)(void *context),
                                void *context);
void contender_free(struct contender *contender);

/* Call it after every change of the match, which is borrowed. NULL is no match. */
void contender_follow(struct contender *contender, const struct match *match, enum seat seat);

/* A move, a choice or a resignation, the same until the match shows it. False if none is due. */
bool contender_next_action(const struct contender *contender, struct action *action);

/* Gives this game up. `why` is worded to follow "the engine". */
void contender_forfeit(struct contender *contender, const char *why);

/* Why the engine can't play this kind of game at all; NULL if it can. */
const char *contender_objection(const struct contender *contender);
