#include "common/match/clock.h"

#include "common/base/number.h"

enum { TYPICAL_MOVES = 40, QUOTA_START_GAINS = 3, QUOTA_MAX_GAINS = 7 };

/* 0.39 s a move in a one-minute game, rising to a second in a game of five minutes. */
static int32_t quota_gain(struct time_control time)
{
    int64_t typical_game_ms = time_has_bank(time)
                                  ? time.base_ms + (int64_t)TYPICAL_MOVES * time.increment_ms
                                  : (int64_t)TYPICAL_MOVES * time.permove_ms;
    return (int32_t)min64(1000, 150 + typical_game_ms / 250);
}

void clock_start(struct game_clock *clock, struct time_control time, int64_t now_ms)
{
    int64_t left_ms = time.base_ms        ? time.base_ms
                      : time.increment_ms ? time.increment_ms
                                          : time.permove_ms;
    int32_t quota_ms = QUOTA_START_GAINS * quota_gain(time);
    *clock = (struct game_clock){
        .left_ms = {left_ms, left_ms},
        .since_ms = now_ms,
        .lag_quota_ms = {quota_ms, quota_ms},
    };
}

int64_t clock_spent(const struct game_clock *clock, int64_t now_ms)
{
    return clock->spent_ms + (clock->stopped ? 0 : max64(0, now_ms - clock->since_ms));
}

int64_t clock_allowance(const struct game_clock *clock, struct time_control time, enum seat seat)
{
    return time.permove_ms && !time.is_slow ? min64(time.permove_ms, clock->left_ms[seat])
                                            : clock->left_ms[seat];
}

int32_t clock_refund(const struct game_clock *clock, enum seat seat)
{
    return (int32_t)min64(clock->lag_ms[seat], clock->lag_quota_ms[seat]);
}

void clock_use_refund(struct game_clock *clock, struct time_control time, enum seat seat)
{
    int32_t gain = quota_gain(time);
    int64_t quota_ms = clock->lag_quota_ms[seat] + gain - clock_refund(clock, seat);
    clock->lag_quota_ms[seat] = (int32_t)min64(quota_ms, (int64_t)QUOTA_MAX_GAINS * gain);
}

void clock_begin_turn(struct game_clock *clock, const int64_t left_ms[2], int64_t now_ms)
{
    clock->left_ms[SEAT_FIRST] = left_ms[SEAT_FIRST];
    clock->left_ms[SEAT_SECOND] = left_ms[SEAT_SECOND];
    clock->spent_ms = 0;
    clock->since_ms = now_ms;
}

void clock_set_stopped(struct game_clock *clock, bool stopped, int64_t now_ms)
{
    clock->spent_ms = clock_spent(clock, now_ms);
    clock->since_ms = now_ms;
    clock->stopped = stopped;
}
