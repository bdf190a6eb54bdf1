/* The player for the lowest levels: it looks at each cell once, and never ahead. */
#pragma once

#include "common/engine/root.h"

/* Each cell's appeal is cut by a random share of up to `noise_percent`. */
struct engine_decision novice_decide(const struct search_params *params, int noise_percent,
                                     bool sees_threes);
