/* The running score of local games, for each rule and pair of players. */
#pragma once

#include "client/saved/rows.h"
#include "common/match/match.h"

struct pairing {
    const char *rule;
    const char *names[2];
};

/* The standing is in the order of the names. */
bool scores_read(const struct pairing *pairing, struct standing *standing, struct problem *problem);

/*
 * Adds `count` games (-1 takes one back) that the player with index `winner` won; SEAT_NONE is a
 * draw. The standing becomes the stored one, with what other clients have added.
 */
bool scores_add(const struct pairing *pairing, enum seat winner, int count,
                struct standing *standing, struct problem *problem);

bool scores_each(void (*visit)(void *context, const struct pairing *pairing,
                               const struct standing *standing),
                 void *context, struct problem *problem);
