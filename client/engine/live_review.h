/*
 * A review that is worked out in the background. Of the one position that is in sight, it first
 * has a quick opinion, and once the review is done it thinks about that for as long as it stays.
 */
#pragma once

#include "client/engine/study_runner.h"

/* For each position of a review, unless the user asks for another time. */
enum { REVIEW_MS = 200 };

struct live_review;

/* The budget is for each position. */
struct live_review *live_review_new(struct event_base *base, struct search_budget budget);
void live_review_free(struct live_review *live);

/* Copies both. What is known of the start of `game` is kept. `in_sight` may be NULL. */
void live_review_follow(struct live_review *live, const struct game *game,
                        const struct game *in_sight);

const struct review *live_review_get(const struct live_review *live);

/* The best that is known of the position in sight. False if that is nothing. */
bool live_review_opinion(const struct live_review *live, struct analysis *analysis);

bool live_review_is_busy(const struct live_review *live);

/* Runs the loop until the review is done. */
void live_review_wait(struct live_review *live);
