/* What absence, claims and offers mean in a kind of game. The referee (step.h) reads only this. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/match/terms.h"

/* The most that any policy has in these two fields, but that of tournaments. */
enum {
    POLICY_MAX_ADJOURNED_MS = 24 * 60 * 60 * 1000,
    POLICY_MAX_FORFEIT_WITHIN_MS = 10 * 60 * 1000,
};

struct policy {
    int64_t first_act_ms;   /* for each act before the clocks start, in a game that has them */
    int64_t idle_claim_ms;  /* in one that hasn't: how long a turn may take before `claim` works */
    int64_t adjourned_ms;   /* how long a game may stand adjourned before it is void */
    bool allows_take_backs; /* undo and restart */
    /* Once a swap opening's stones are down, resigning or leaving loses, as running out of time
     * always does. Otherwise it only aborts the game, until both have acted. */
    bool opening_binds;
    bool always_binds; /* nothing aborts it, and no rematch follows */
    bool allows_days_off;
    /* When both links drop, the time since they fell silent is given back. */
    bool refunds_outage;
    /*
     * Whoever is first back at an adjourned game starts the other's grace, and wins when it runs
     * out, if the game had stood for no longer than this. If longer, they may only call it off
     * then. With 0 there is no such grace, and `claim` calls an adjourned game off at once.
     */
    int64_t forfeit_within_ms;
    int64_t restart_grace_ms; /* the least that grace is after a restart of the server */
};

const struct policy *policy_for(const struct terms *terms);
