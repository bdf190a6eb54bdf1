/* Places and tie-breaks, by FIDE's rules of 2026. */
#pragma once

#include "common/tournament/crosstable.h"

/* Sonneborn-Berger halves scores, so it is counted in quarter points. */
enum { SB_POINT = POINT * POINT };

struct place {
    int player;
    int rank; /* from 1; shared by those whom no tie-break parts */
    int score;
    int buchholz;
    int sonneborn_berger;
    int played;
};

/* A place for each player, the leader's first, which the caller frees. */
struct place *standings_compute(const struct crosstable *table);
