/* At start-up: rebuilds the unfinished games from their starts and the journal. */
#pragma once

#include "server/store/stored_game.h"

struct db;

struct recovery {
    struct stored_game *games; /* oldest first; the caller frees them, and each one's info */
    size_t count;
    int64_t first_entry; /* of the journal; both are 0 if it is empty */
    int64_t last_entry;
};

/* Leaves out the games that are parked. */
struct recovery recovery_run(struct db *db, int64_t now_s);
