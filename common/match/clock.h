/* A game clock. Time is handed in, as milliseconds on any monotonic scale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/match/terms.h"

struct game_clock {
    int64_t left_ms[2]; /* by seat, as this turn began */
    int64_t spent_ms;   /* of this turn, up to since_ms */
    int64_t since_ms;
    bool stopped;
    int64_t days_off_ms[2]; /* in a slow game: what the seat's next turn gets on top of its days */

    /* Network delay is refunded from a quota that each move tops up; the numbers are lichess's. */
    int32_t lag_ms[2]; /* the latest round trip to each seat, set by whoever can measure it */
    int32_t lag_quota_ms[2];
};

void clock_start(struct game_clock *clock, struct time_control time, int64_t now_ms);

/* How long this turn has taken, leaving out the time for which the clock was stopped. */
int64_t clock_spent(const struct game_clock *clock, int64_t now_ms);

/* How long this turn may take. The time control must be limited. */
int64_t clock_allowance(const struct game_clock *clock, struct time_control time, enum seat seat);

/* The delay that a move by this seat would be forgiven now. */
int32_t clock_refund(const struct game_clock *clock, enum seat seat);

/* Takes a move's refund from the quota, and tops the quota up. */
void clock_use_refund(struct game_clock *clock, struct time_control time, enum seat seat);

void clock_begin_turn(struct game_clock *clock, const int64_t left_ms[2], int64_t now_ms);
void clock_set_stopped(struct game_clock *clock, bool stopped, int64_t now_ms);
