/* Discs that fall into place, one after the other. This is arithmetic only. */
#pragma once

#include "common/match/match.h"

struct fall {
    int landed;       /* how many of the game's moves are shown in their places */
    bool is_moving;   /* the next one is on its way, */
    int64_t start_ms; /* since then, */
    int rows_left;    /* and is this far above its place */
};

/* Shows the game as it stands, with nothing left to fall. */
void fall_skip(struct fall *fall, const struct game *game);

/* Catches up with the time, and returns how long it is until the next step, or NEVER. */
int64_t fall_follow(struct fall *fall, const struct game *game, int64_t now_ms);
