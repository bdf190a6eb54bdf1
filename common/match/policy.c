#include "common/match/policy.h"

#define MINUTE_MS INT64_C(60000)

static const struct policy CASUAL = {
    .first_act_ms = MINUTE_MS,
    .idle_claim_ms = 10 * MINUTE_MS,
    .adjourned_ms = POLICY_MAX_ADJOURNED_MS,
    .allows_take_backs = true,
    .refunds_outage = true,
};

static const struct policy RATED = {
    .first_act_ms = MINUTE_MS,
    .adjourned_ms = POLICY_MAX_ADJOURNED_MS,
    .opening_binds = true,
    .forfeit_within_ms = POLICY_MAX_FORFEIT_WITHIN_MS,
    .restart_grace_ms = 5 * MINUTE_MS,
};

/* Nobody is ever gone from a slow game, so absence means nothing in these. */
static const struct policy SLOW_CASUAL = {.allows_take_backs = true, .allows_days_off = true};
static const struct policy SLOW_RATED = {.opening_binds = true, .allows_days_off = true};

/* Its tournament ends a game that both have left, as only that knows when a restart is over. */
#define AGES_MS (INT64_MAX / 4)

static const struct policy TOURNAMENT = {
    .adjourned_ms = AGES_MS,
    .always_binds = true,
    .forfeit_within_ms = AGES_MS,
    .restart_grace_ms = 5 * MINUTE_MS,
};

const struct policy *policy_for(const struct terms *terms)
{
    if (terms->fixture.tournament)
        return &TOURNAMENT;
    if (terms->time.is_slow)
        return terms->rated ? &SLOW_RATED : &SLOW_CASUAL;
    return terms->rated ? &RATED : &CASUAL;
}
