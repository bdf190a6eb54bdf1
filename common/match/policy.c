#include "common/match/policy.h"

enum { MINUTE_MS = 60 * 1000 };

static const struct policy CASUAL = {
    .first_act_ms = MINUTE_MS,
    .idle_claim_ms = 10 * MINUTE_MS,
    .adjourned_ms = POLICY_MAX_ADJOURNED_MS,
    .allows_take_backs = true,
};

static const struct policy RATED = {
    .first_act_ms = MINUTE_MS,
    .adjourned_ms = POLICY_MAX_ADJOURNED_MS,
};

const struct policy *policy_for(const struct terms *terms)
{
    return terms->rated ? &RATED : &CASUAL;
}
