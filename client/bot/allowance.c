#include "client/bot/allowance.h"

#include "common/base/number.h"

enum { LEAST_MARGIN_MS = 250, MOST_MARGIN_MS = 1000, MOVES_IN_RESERVE = 4 };

struct allowance allowance_now(const struct match *match, int64_t think_ms, int64_t now_ms)
{
    struct time_control time = match->terms.time;
    if (!time_is_limited(time))
        return (struct allowance){.game_ms = NEVER, .move_ms = think_ms, .final_ms = NEVER};

    enum seat seat = match_turn(match).seat;
    int64_t final_ms = match_time_to_act(match, now_ms);
    return (struct allowance){
        .game_ms = time_has_bank(time) ? match_time_left(match, seat, now_ms) : NEVER,
        .move_ms = match_both_acted(match)
                       ? final_ms
                       : min64(final_ms / 2, clock_allowance(&match->clock, time, seat)),
        .final_ms = final_ms,
    };
}

/* Never 0, which some engines take for "no limit". */
static int64_t with_margin(int64_t limit_ms)
{
    int64_t margin_ms = min64(LEAST_MARGIN_MS + limit_ms / 20, MOST_MARGIN_MS);
    return max64(1, min64(limit_ms - min64(margin_ms, limit_ms / 2), INT32_MAX));
}

struct announcement allowance_announce(struct allowance allowance, struct time_control time)
{
    if (!time_is_limited(time))
        return (struct announcement){allowance.move_ms, INT32_MAX};
    if (!time_has_bank(time))
        return (struct announcement){with_margin(allowance.move_ms), INT32_MAX};
    /* Some engines spend all of timeout_turn, whatever is left. */
    int64_t share_ms = allowance.game_ms / MOVES_IN_RESERVE + time.increment_ms;
    return (struct announcement){with_margin(min64(allowance.move_ms, share_ms)),
                                 with_margin(allowance.game_ms)};
}
