/* The engine in a seat. It thinks on low-priority threads, and moves by request like anyone else.
 */
#pragma once

#include "server/play/table.h"

/* No new game is begun while this many wait for a move of its. */
enum { COMPUTER_MAX_WAITING = 128 };

struct computer *computer_new(void);
void computer_free(struct computer *computer);

/* Cuts short the searches that are running, and starts no more. */
void computer_stop(struct computer *computer);
bool computer_is_idle(const struct computer *computer);

/* Whether it can take on another game. */
bool computer_check_room(const struct computer *computer, struct refusal *refusal);

/* These two do nothing at a table that has no seat for it. */
void computer_sit(struct table *table);
void computer_leave(struct table *table);

/* Whether the player has made it an offer that it is about to answer. */
bool computer_owes_answer(const struct player *player);

/* Answers an offer, or starts or stops thinking, as the idle table now stands. */
void computer_consider(struct table *table);
