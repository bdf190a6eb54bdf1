#include "common/base/number.h"
#include "common/engine/engine.h"

enum {
    UNTIMED_MS = 5000,
    /* A game is decided early, but a drawn one can fill the board. */
    MOST_TURNS_AHEAD = 18,
    TURNS_AHEAD_AT_START = 10,
    STONES_PER_EXTRA_TURN = 8,
    MOST_BUDGETS = 3, /* for one move, with the reserve */
};

/* Leaves room for the move to travel. */
static int64_t with_margin(int64_t limit_ms)
{
    return max64(0, limit_ms - min64(3 + limit_ms / 50, 100));
}

int64_t engine_budget_ms(struct engine_clock clock)
{
    if (clock.left_ms == ENGINE_NO_LIMIT)
        return clock.per_move_ms == ENGINE_NO_LIMIT ? UNTIMED_MS
                                                    : with_margin(max64(0, clock.per_move_ms));

    int64_t left_ms = with_margin(max64(0, clock.left_ms));
    int64_t turns = min64(TURNS_AHEAD_AT_START + max64(0, clock.move_count) / STONES_PER_EXTRA_TURN,
                          MOST_TURNS_AHEAD);
    int64_t share_ms = left_ms / turns + min64(max64(0, clock.increment_ms), left_ms) / 4 * 3;
    return min64(min64(share_ms, left_ms / 2), with_margin(max64(0, clock.per_move_ms)));
}

int64_t engine_reserve_ms(struct engine_clock clock)
{
    if (clock.left_ms == ENGINE_NO_LIMIT)
        return 0;
    int64_t budget_ms = engine_budget_ms(clock);
    int64_t most_ms =
        min64(with_margin(max64(0, clock.left_ms)) / 3, with_margin(max64(0, clock.per_move_ms)));
    return max64(0, min64(most_ms, MOST_BUDGETS * budget_ms) - budget_ms);
}
