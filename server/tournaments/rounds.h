/* Beginning a tournament, and pairing each of its rounds. */
#pragma once

#include "server/tournaments/amendment.h"

/* Seeds the players, and settles the number of rounds. There must be two who are in. */
void rounds_begin(struct amendment *amendment);

/* Once the last round has all its results: pairs another, or ends the tournament. */
void rounds_pair_next(struct tournament *tournament);
