/* The engine in a seat. It thinks on low-priority threads, and moves by request like anyone. */
#pragma once

#include "server/games/player.h"

/* No new game is begun while this many wait for a move of its. */
enum { COMPUTER_MAX_WAITING = 128 };

/* From now on it takes each seat that has a bot level. */
struct computer *computer_new(struct tables *tables);

/* Its tables must have been freed. */
void computer_free(struct computer *computer);

/* Cuts short the searches that are running, and starts no more. */
void computer_stop(struct computer *computer);
bool computer_is_idle(const struct computer *computer);

/* Whether it can take on another game. */
bool computer_check_room(const struct computer *computer, struct refusal *refusal);

/* Whether the player has made it an offer that it is about to answer. */
bool computer_owes_answer(const struct player *player);
