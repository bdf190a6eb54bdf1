/* What a game is played under, and how that follows from what two players ask for. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/match/level.h"
#include "common/match/refusal.h"
#include "common/rules/opening.h"
#include "common/rules/rule.h"

/* All zero for a game with no clock. */
struct time_control {
    int32_t base_ms;
    int32_t increment_ms;
    int32_t permove_ms;
    bool is_slow; /* played by turns over days, which are in permove_ms; there is no bank */
};

enum { SLOW_DAY_MS = 24 * 60 * 60 * 1000, SLOW_MAX_DAYS = 14 };

/* A game's place in a tournament; all zero for a game that has none. */
struct fixture {
    int64_t tournament;
    int32_t round;
    int32_t noshow_ms; /* for each act before the clocks start */
};

struct terms {
    struct variant variant;
    const struct opening *opening; /* never NULL */
    struct time_control time;
    bool rated;
    uint8_t handicap; /* o's stones at the start; only on one device */
    struct fixture fixture;
};

enum { ROOM_SIZE = 65 };

enum asked_fouls { FOULS_UNSTATED, FOULS_REFUSE, FOULS_LOSE };

/* What one player asks for. Whatever they left out is zero or NULL. */
struct asked_terms {
    const struct rule *rule;
    uint8_t width;
    uint8_t height;
    uint8_t k;
    enum asked_fouls fouls;
    const struct opening *opening;
    struct time_control time;
    bool rated;
    bool wants_side;
    enum side side;
    enum level bot_level;
    char room[ROOM_SIZE];

    /* Only for play on one device. */
    uint8_t handicap;
    bool bot_adapts; /* its level follows the results, from bot_level if there are none yet */
    int32_t think_ms;
};

/* Whether there is time for the whole game, as opposed to a limit on each move. */
static inline bool time_has_bank(struct time_control time)
{
    return time.base_ms > 0 || time.increment_ms > 0;
}

static inline bool time_is_limited(struct time_control time)
{
    return time_has_bank(time) || time.permove_ms > 0;
}

bool terms_equal(const struct terms *a, const struct terms *b);

/* Fills in the defaults, and checks the outcome. */
bool terms_settle(const struct asked_terms *asked, struct terms *terms, struct refusal *refusal);

/* For terms that a friend's may yet complete: whether any could make them valid. */
bool terms_are_possible(const struct asked_terms *asked, struct refusal *refusal);

/* Each takes from the other what it left out. A refusal is worded for the newcomer. */
bool terms_merge(const struct asked_terms *waiting, const struct asked_terms *newcomer,
                 struct terms *terms, struct refusal *refusal);

/* What asks for exactly those terms. */
struct asked_terms terms_as_asked(const struct terms *terms);

bool terms_sides_clash(const struct asked_terms *a, const struct asked_terms *b);

/* The side of whoever waited: o, unless either of them asked otherwise. */
enum side terms_waiting_side(const struct asked_terms *waiting, const struct asked_terms *newcomer);
