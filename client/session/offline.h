/* A session with no server: two people at one keyboard, or one against the computer. */
#pragma once

#include "client/session/session.h"

/* Whether the request makes sense without a server. Its vs= names the second player. */
bool offline_check(const struct game_request *request, const char *name, struct problem *problem);

/* The request must have passed that check. `name` may be empty; the seed is the computer's. */
struct session *offline_open(struct event_base *base, const struct game_request *request,
                             const char *name, uint64_t seed);

/*
 * Plays on from a game that isn't over, for no score. Only the request's level and side count; with
 * no side, the player has the next move.
 */
struct session *offline_practise(struct event_base *base, const struct game_request *request,
                                 const struct game *game, uint64_t seed);

/* Takes up the unfinished game with that number (saved/unfinished.h). NULL if it can't. */
struct session *offline_continue(struct event_base *base, int64_t number, uint64_t seed,
                                 struct problem *problem);
