/* The games of a round: starting them, forfeiting them, and ending those that have been decided. */
#pragma once

#include "server/tournaments/tournament.h"

/* Does whatever is due, which may give the tournament jobs. Returns whether the round is over. */
bool boards_attend(struct tournament *tournament);
