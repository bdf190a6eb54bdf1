/* The `#` lines that let a person at netcat play with no manual. `you` may be SEAT_NONE. */
#pragma once

#include "common/base/text.h"
#include "common/match/match.h"

void hint_introduction(struct text *out, const struct match *match, enum seat you);
void hint_turn(struct text *out, const struct match *match);
void hint_event(struct text *out, const struct match *match, const struct match_event *event,
                enum seat you);
