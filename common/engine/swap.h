/* The swap openings: placing stones that favour neither side, and picking a side. */
#pragma once

#include "common/engine/shortlist.h"

/* For any step of an opening that has more than stones to come. */
struct engine_decision swap_decide(const struct opening_search *opening);
