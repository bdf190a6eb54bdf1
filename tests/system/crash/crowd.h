/* The people of the ledger, who keep a server busy, and write down all that it tells them. */
#pragma once

#include <stdbool.h>

#include "tests/support/server.h"

/* They sign in or resume, and check their scores, slow games and offers. Nobody moves yet. */
void crowd_arrive(struct server *server);

/* They play until they have heard that many lines. Their answers to the last are on their way. */
void crowd_play(long lines);

/* They start nothing new, and finish what is unfinished. */
void crowd_finish(void);

/* They read all that a dead server had sent. */
void crowd_hear_out(void);
