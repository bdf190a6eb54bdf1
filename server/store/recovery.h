/* At start-up: rebuilds the unfinished games from their starts and the journal. */
#pragma once

#include "server/store/heartbeat.h"
#include "server/store/stored_game.h"

struct recovery {
    struct stored_game *games; /* oldest first; the caller frees them, and each one's info */
    size_t count;
    int64_t first_entry; /* of the journal; both are 0 if it is empty */
    int64_t last_entry;
};

/*
 * Leaves out the games that are parked. A game that can't be rebuilt is logged and set aside: a job
 * parks what there is of it, so that nothing more is lost, and no other game is harmed.
 */
struct recovery recovery_run(struct store *store, struct db *db, struct last_beat last_beat);
