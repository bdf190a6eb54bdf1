/* What absence, claims and offers mean in a kind of game. The referee (step.h) reads only this. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/match/terms.h"

/* No policy lets a game stand adjourned for longer. */
enum { POLICY_MAX_ADJOURNED_MS = 24 * 60 * 60 * 1000 };

struct policy {
    int64_t first_act_ms;   /* for each act before the clocks start, in a game that has them */
    int64_t idle_claim_ms;  /* in one that hasn't: how long a turn may take before `claim` works */
    int64_t adjourned_ms;   /* how long a game may stand adjourned before it is void */
    bool allows_take_backs; /* undo and restart */
};

const struct policy *policy_for(const struct terms *terms);
