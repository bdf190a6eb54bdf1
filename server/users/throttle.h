/*
 * Slows down the guessing of passwords. After a few failures, the attempts from one origin take
 * turns, and each attempt at one name is delayed. None is ever refused, so that a guesser can't
 * lock the owner out, even from the owner's own address.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct throttle;

/* One try of a password. All zero until it begins. */
struct attempt {
    struct throttle *by_origin; /* NULL once it has ended */
    struct throttle *by_name;
    int64_t earliest_ms;
    int64_t rank_ms; /* the lowest goes first */
    bool is_being_judged;
    struct attempt *prev, *next; /* among those that wait at its origin */
};

/* Those whose connection has failed before wait behind those whose hasn't, for a while. */
void attempt_begin(struct attempt *attempt, struct throttle **throttles, const char *origin,
                   const char *name, bool has_failed);

/* Returns 0 when its turn has come, and it is being judged; or else when to ask again. */
int64_t attempt_take_turn(struct attempt *attempt);

/* Does nothing if it has ended. One that is abandoned while it is being judged has failed. */
void attempt_end(struct attempt *attempt, bool failed);

/* Whether this origin may make one more account. */
bool throttle_registration(struct throttle **throttles, const char *origin);

void throttles_free(struct throttle **throttles);
