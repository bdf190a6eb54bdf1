#include "server/users/throttle.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/name.h"
#include "server/loop/hash.h"
#include "server/loop/timer.h"

enum {
    FREE_FAILURES = 3,
    FIRST_DELAY_MS = 250, /* doubles with each failure after those */
    MAX_DOUBLINGS = 4,
    POLL_MS = 100,
    RANK_FOR_A_FAILURE_MS = 30000,
    FORGET_ONE_MS = 60000,
    MAX_COUNT = 60, /* also how many accounts an origin may make at one go */
    MAX_THROTTLES = 16384,
};

struct throttle {
    char *key;
    int64_t count;
    int64_t counted_ms;
    int holders;
    /* For an origin. */
    int being_judged;
    int64_t latest_turn_ms;
    struct attempt *waiting;
    UT_hash_handle hh;
};

static void forget(struct throttle **throttles, struct throttle *throttle)
{
    assert(throttle != *throttles || !throttle->hh.prev); /* for the static analyser */
    HASH_DEL(*throttles, throttle);
    free(throttle->key);
    free(throttle);
}

/* Failures are forgotten as time passes. */
static int64_t count_of(struct throttle *throttle)
{
    int64_t forgotten = (now_ms() - throttle->counted_ms) / FORGET_ONE_MS;
    throttle->count = max64(0, throttle->count - forgotten);
    throttle->counted_ms += forgotten * FORGET_ONE_MS;
    return throttle->count;
}

static void forget_stalest(struct throttle **throttles)
{
    struct throttle *throttle = *throttles;
    while (throttle && throttle->holders > 0)
        throttle = throttle->hh.next;
    if (throttle)
        forget(throttles, throttle);
}

/* Takes over the key. The table is kept in order of use, and loses its stalest when it is full. */
static struct throttle *throttle_for(struct throttle **throttles, char *key)
{
    int64_t now = now_ms();
    struct throttle *throttle;
    HASH_FIND_STR(*throttles, key, throttle);
    if (throttle) {
        HASH_DEL(*throttles, throttle);
        free(key);
    } else {
        if (HASH_COUNT(*throttles) >= MAX_THROTTLES)
            forget_stalest(throttles);
        throttle = xcalloc(1, sizeof *throttle);
        *throttle = (struct throttle){.key = key, .counted_ms = now};
    }
    HASH_ADD_KEYPTR(hh, *throttles, throttle->key, strlen(throttle->key), throttle);

    return throttle;
}

static int64_t delay_ms(struct throttle *throttle)
{
    int64_t excess = count_of(throttle) - FREE_FAILURES;
    return excess < 0 ? 0 : (int64_t)FIRST_DELAY_MS << min64(excess, MAX_DOUBLINGS);
}

static struct throttle *hold(struct throttle *throttle)
{
    throttle->holders++;
    return throttle;
}

static int compare_rank(const struct attempt *a, const struct attempt *b)
{
    return a->rank_ms > b->rank_ms ? 1 : -1;
}

void attempt_begin(struct attempt *attempt, struct throttle **throttles, const char *origin,
                   const char *name, bool has_failed)
{
    *attempt = (struct attempt){
        .rank_ms = now_ms() + (has_failed ? RANK_FOR_A_FAILURE_MS : 0),
    };
    attempt->by_origin = hold(throttle_for(throttles, xstrdup(origin)));
    attempt->by_name = hold(throttle_for(throttles, name_key(name)));
    attempt->earliest_ms =
        now_ms() + max64(delay_ms(attempt->by_origin), delay_ms(attempt->by_name));
    DL_INSERT_INORDER(attempt->by_origin->waiting, attempt, compare_rank);
}

int64_t attempt_take_turn(struct attempt *attempt)
{
    struct throttle *origin = attempt->by_origin;
    int64_t now = now_ms();
    int64_t delay = delay_ms(origin);
    int64_t turn_ms = max64(attempt->earliest_ms, delay ? origin->latest_turn_ms + delay : 0);
    if (turn_ms > now)
        return turn_ms;
    /* Until it has failed, an origin has a few attempts judged at once. So a club that signs in
     * from one address isn't slowed, and a guesser gains nothing by sending many together. */
    if (delay ? origin->waiting != attempt
              : count_of(origin) + origin->being_judged >= FREE_FAILURES)
        return now + POLL_MS;
    DL_DELETE(origin->waiting, attempt);
    attempt->is_being_judged = true;
    origin->being_judged++;
    origin->latest_turn_ms = now;
    return 0;
}

void attempt_end(struct attempt *attempt, bool failed)
{
    if (!attempt->by_origin)
        return;
    if (attempt->is_being_judged)
        attempt->by_origin->being_judged--;
    else
        DL_DELETE(attempt->by_origin->waiting, attempt);
    struct throttle *const held[] = {attempt->by_origin, attempt->by_name};
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        if (failed && attempt->is_being_judged)
            held[i]->count = min64(count_of(held[i]) + 1, MAX_COUNT);
        held[i]->holders--;
    }
    attempt->by_origin = NULL;
}

bool throttle_registration(struct throttle **throttles, const char *origin)
{
    struct throttle *throttle = throttle_for(throttles, xasprintf("register %s", origin));
    if (count_of(throttle) >= MAX_COUNT)
        return false;
    throttle->count++;
    return true;
}

void throttles_free(struct throttle **throttles)
{
    struct throttle *throttle, *next;
    HASH_ITER (hh, *throttles, throttle, next)
        forget(throttles, throttle);
}
