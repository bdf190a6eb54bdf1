/* Swiss pairing, after FIDE's Dutch system. docs/tournaments.md says where it differs. */
#pragma once

#include "common/tournament/crosstable.h"

enum { SWISS_MAX_PLAYERS = 1000, SWISS_MAX_ROUNDS = 30 };

/*
 * Pairs those who are `present` for the round after the table's last. Writes the pairs, with the
 * leaders first and any bye last, and returns their number: 0 if the absolute criteria allow none.
 */
int swiss_pair(const struct crosstable *table, const bool present[], bool is_last_round,
               struct pair pairs[]);

/* Beyond this many rounds, the players may all too easily run out of opponents. */
int swiss_safe_rounds(int players);
