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
    MAX_QUEUE_MS = 10000,
    FORGET_ONE_MS = 60000,
    MAX_COUNT = 60, /* also how many accounts an origin may make at one go */
    MAX_THROTTLES = 16384,
};

struct throttle {
    char *key;
    int64_t count;
    int64_t being_judged; /* how many of those may yet turn out right */
    int64_t counted_ms;
    int64_t next_turn_ms;
    UT_hash_handle hh;
};

static void forget(struct throttle **throttles, struct throttle *throttle)
{
    assert(throttle != *throttles || !throttle->hh.prev); /* for the static analyser */
    HASH_DEL(*throttles, throttle);
    free(throttle->key);
    free(throttle);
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
            forget(throttles, *throttles);
        throttle = xcalloc(1, sizeof *throttle);
        *throttle = (struct throttle){.key = key, .counted_ms = now};
    }
    HASH_ADD_KEYPTR(hh, *throttles, throttle->key, strlen(throttle->key), throttle);

    int64_t forgotten = (now - throttle->counted_ms) / FORGET_ONE_MS;
    throttle->count = max64(0, throttle->count - forgotten);
    throttle->counted_ms += forgotten * FORGET_ONE_MS;
    return throttle;
}

static int64_t delay_ms(const struct throttle *throttle)
{
    int64_t excess = throttle->count - FREE_FAILURES;
    return excess < 0 ? 0 : (int64_t)FIRST_DELAY_MS << min64(excess, MAX_DOUBLINGS);
}

bool throttle_attempt(struct throttle **throttles, const char *origin, const char *name,
                      int64_t *go_ahead_ms)
{
    int64_t now = now_ms();
    struct throttle *by_origin = throttle_for(throttles, xstrdup(origin));
    int64_t turn_ms = max64(now, by_origin->next_turn_ms) + delay_ms(by_origin);
    if (turn_ms > now + MAX_QUEUE_MS)
        return false;
    by_origin->next_turn_ms = turn_ms;
    by_origin->count = min64(by_origin->count + 1, MAX_COUNT);

    struct throttle *by_name = throttle_for(throttles, name_key(name));
    *go_ahead_ms = max64(turn_ms, now + delay_ms(by_name));
    by_name->count = min64(by_name->count + 1, MAX_COUNT);
    return true;
}

void throttle_note_judging(struct throttle **throttles, const char *origin, bool begins)
{
    struct throttle *throttle = throttle_for(throttles, xstrdup(origin));
    throttle->being_judged = max64(0, throttle->being_judged + (begins ? 1 : -1));
}

bool throttle_awaits_verdicts(struct throttle **throttles, const char *origin)
{
    const struct throttle *throttle = throttle_for(throttles, xstrdup(origin));
    return throttle->count >= FREE_FAILURES &&
           throttle->count - throttle->being_judged < FREE_FAILURES;
}

void throttle_succeeded(struct throttle **throttles, const char *origin, const char *name)
{
    char *const keys[] = {xstrdup(origin), name_key(name)};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        struct throttle *throttle = throttle_for(throttles, keys[i]);
        throttle->count = max64(0, throttle->count - 1);
    }
}

bool throttle_registration(struct throttle **throttles, const char *origin)
{
    struct throttle *throttle = throttle_for(throttles, xasprintf("register %s", origin));
    if (throttle->count >= MAX_COUNT)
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
