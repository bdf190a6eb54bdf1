/* Round robins, by Berger's tables. */
#pragma once

#include "common/tournament/crosstable.h"

/* The rounds of one cycle, in which everyone meets everyone. */
int berger_cycle_length(int players);

/* Writes the round's (players + 1) / 2 pairs, with any bye last, and returns that number. */
int berger_pair(int players, int cycles, int round, struct pair pairs[]);
