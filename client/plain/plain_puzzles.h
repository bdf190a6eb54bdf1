/* Puzzles in plain lines. */
#pragma once

#include <event2/event.h>

#include "client/saved/puzzles.h"

/* From the one with this index until `quit`, the end of the input, or the last unsolved one. */
void plain_puzzles_run(struct event_base *base, struct puzzle_list *list, int index, bool in_words);

void plain_puzzles_print(const struct puzzle_list *list);
