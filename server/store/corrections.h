/* Changing the result of a finished game, and all that was counted from it. */
#pragma once

#include "server/store/stored_game.h"

/* Gives a finished game that has just been loaded that result, in memory and on disk. */
void game_correct(struct db *db, struct stored_game *game, enum result result);

struct refund_search {
    int64_t last_seen; /* 0 if the account has no further game */
    bool is_due;       /* in that game, someone lost rating points to the account */
};

/* Looks at a few of the account's games beyond `after`, up to the first that is due a refund. */
struct refund_search refund_search(struct db *db, int64_t account, int64_t after);
