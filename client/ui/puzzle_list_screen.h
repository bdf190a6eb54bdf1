/* The two lists of puzzles: those from the engine's games, and the player's own. */
#pragma once

#include <event2/event.h>
#include <stdbool.h>

/* Opens the puzzle with this number first, unless that is 0. */
void puzzle_list_screen_run(struct event_base *base, bool is_own, int number);
