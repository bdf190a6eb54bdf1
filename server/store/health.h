/* Whether storage works, for a health check. */
#pragma once

#include "server/store/store.h"

/* Zeroed at first. It must last until the store is idle. */
struct store_health {
    struct job trial;
    bool is_trying;
};

/*
 * After a failure this also sets off a trial write, at most one a second. A server that a load
 * balancer has shut off would get no other, and so would never be seen to recover.
 */
bool store_health_check(struct store_health *health, struct store *store);
