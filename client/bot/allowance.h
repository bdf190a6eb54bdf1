/* How much time an engine has for a move, and how much it is told that it has. */
#pragma once

#include "common/match/match.h"

/* Each may be NEVER, except `move_ms`. */
struct allowance {
    int64_t game_ms;  /* on the player's clock */
    int64_t move_ms;  /* the most that this move may take */
    int64_t final_ms; /* until the server ends the game; longer while the clocks haven't started */
};

/* For the player on turn. `think_ms` is the limit in a game with no clock. */
struct allowance allowance_now(const struct match *match, int64_t think_ms, int64_t now_ms);

/* The values of the Gomocup protocol's INFO keys. */
struct announcement {
    int64_t timeout_turn;
    int64_t time_left;
};

/* Less than there is, as engines overshoot. */
struct announcement allowance_announce(struct allowance allowance, struct time_control time);
