#include "common/engine/time_limits.h"

#include "common/base/number.h"

enum { LEAST_MARGIN_MS = 250, MOST_MARGIN_MS = 1000 };

struct time_limits time_limits_now(const struct match *match, int64_t now_ms)
{
    struct time_control time = match->terms.time;
    if (!time_is_limited(time))
        return (struct time_limits){NEVER, NEVER, NEVER};

    enum seat seat = match_turn(match).seat;
    int64_t final_ms = match_time_to_act(match, now_ms);
    return (struct time_limits){
        .game_ms = time_has_bank(time) ? match_time_left(match, seat, now_ms) : NEVER,
        .move_ms = match_clocks_started(match)
                       ? final_ms
                       : min64(final_ms / 2, clock_allowance(&match->clock, time, seat)),
        .final_ms = final_ms,
    };
}

/* Never 0, which some engines take for "no limit". */
int64_t time_less_margin(int64_t limit_ms)
{
    int64_t margin_ms = min64(LEAST_MARGIN_MS + limit_ms / 20, MOST_MARGIN_MS);
    return max64(1, min64(limit_ms - min64(margin_ms, limit_ms / 2), INT32_MAX));
}
