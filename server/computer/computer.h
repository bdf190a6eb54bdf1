/* The engine in a seat. It thinks on low-priority threads, and moves by request like anyone. */
#pragma once

#include "server/games/player.h"

/* From now on it takes each seat that has a bot level. */
struct computer *computer_new(struct tables *tables);

/* Its tables must have been freed. */
void computer_free(struct computer *computer);

/* Cuts short the searches that are running, and starts no more. */
void computer_stop(struct computer *computer);
bool computer_is_idle(const struct computer *computer);

/* Whether the player has made it an offer that it is about to answer. */
bool computer_owes_answer(const struct player *player);
