/* Solving puzzles, one after another. */
#pragma once

#include <event2/event.h>

#include "client/saved/puzzles.h"

/* Starts at the one with this index. Returns the index of the last that was shown. */
int puzzle_screen_run(struct event_base *base, struct puzzle_list *list, int index);
