/*
 * Slows down the guessing of passwords. Attempts from one origin queue up behind each other, and
 * are refused once the queue is long. Attempts at one name are only ever delayed, so that a
 * stranger can't lock its owner out.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct throttle;

/*
 * Counts an attempt as a failure, since many may be made before the first is judged. Sets when it
 * may go ahead, or returns false if it may not.
 */
bool throttle_attempt(struct throttle **throttles, const char *origin, const char *name,
                      int64_t *go_ahead_ms);

/* Brackets the time in which an attempt's password is being checked. */
void throttle_note_judging(struct throttle **throttles, const char *origin, bool begins);

/*
 * Whether one more attempt would be slowed only for those that are still being checked. It should
 * then wait for them, or a club that signs in from one address would pass for a guesser.
 */
bool throttle_awaits_verdicts(struct throttle **throttles, const char *origin);

/* Takes the count of one attempt back. */
void throttle_succeeded(struct throttle **throttles, const char *origin, const char *name);

/* Whether this origin may make one more account. */
bool throttle_registration(struct throttle **throttles, const char *origin);

void throttles_free(struct throttle **throttles);
