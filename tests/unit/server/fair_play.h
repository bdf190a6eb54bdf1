/* The simulation's checks that nobody steals a result or time. They keep their own books. */
#pragma once

#include "server/games/table.h"

/* So that a test can tell that the checks had something to check. */
extern struct fair_play_seen {
    int rated_results;
    int rated_returns; /* of one player to an adjourned game */
} fair_play_seen;

void fair_play_reset(void);
void fair_play_note_restart(bool disk_failed);

/* After each step: every clock has moved only as the passing of time explains. */
void fair_play_check_tables(const struct tables *tables);

/* A rated game in which both have acted is void only by a ruling, or after standing ten minutes. */
void fair_play_check_result(const struct match *match);
