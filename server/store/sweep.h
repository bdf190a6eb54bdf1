/*
 * Sees to the games on disk, once a minute. It fetches parked ones that have been adjourned for too
 * long, so that they can be ended, and removes the short-lived ones that are due (pruning.h).
 */
#pragma once

#include "server/store/store.h"
#include "server/store/stored_game.h"

struct sweep;

/* `found` may take over the game's info. */
struct sweep *sweep_new(struct store *store, int64_t max_age_ms,
                        void (*found)(struct stored_game *game, void *context), void *context);

/* Starts no more reads. */
void sweep_stop(struct sweep *sweep);

/* The store must be idle. */
void sweep_free(struct sweep *sweep);
