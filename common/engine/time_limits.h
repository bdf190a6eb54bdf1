/* How much time a match leaves an engine for its move, ours or anybody's. */
#pragma once

#include "common/match/match.h"

/* Each is NEVER if the match has no such limit. */
struct time_limits {
    int64_t game_ms;  /* on the player's clock */
    int64_t move_ms;  /* the most that this move should take */
    int64_t final_ms; /* until the game is ended; longer while the clocks haven't started */
};

/* For the player on turn. */
struct time_limits time_limits_now(const struct match *match, int64_t now_ms);

/* What to aim for, as a search overshoots and its move must travel. From 1 to INT32_MAX. */
int64_t time_less_margin(int64_t limit_ms);
