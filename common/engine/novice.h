/* The player for the lowest levels: it looks at each cell once, and never ahead. */
#pragma once

#include "common/engine/root.h"

/* Each cell's appeal is cut by a random share of up to `haze_percent`. */
struct engine_decision novice_decide(const struct job *job, int haze_percent, bool sees_threes);
