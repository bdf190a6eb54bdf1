/*
 * Slow games. The server tells of them all, and the model shows the one that was opened; news of
 * the others only brings the agenda up to date. For this folder only.
 */
#pragma once

#include "client/protocol/protocol.h"

/* A `start` or `state` of one of the player's. */
void slow_read_game(struct protocol *protocol, const struct match *match, enum seat you);

/* Any other line that may be about one. It is called before the model's game has it. */
void slow_read_event(struct protocol *protocol, const struct line *line);

/* The reply to `play`, or to `rematch` after a slow game. */
void slow_play_accepted(struct protocol *protocol, const struct line *line);
