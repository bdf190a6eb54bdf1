/* The record of a match that was played here. */
#pragma once

#include <time.h>

#include "common/match/match.h"
#include "common/record/record.h"

void record_from_match(struct record *record, const struct match *match, time_t started);

/* All but the event's name. */
void record_add_occasion(struct record *record, const struct match *match);
