/* The swap openings: placing stones that favour neither side, and picking a side. */
#pragma once

#include "common/engine/root.h"

/* Whatever searches the job's kind of game. */
struct analyst {
    struct engine_decision (*search)(void *context, const struct job *job, int64_t nodes);
    void *context;
    const struct job *job;
    int64_t nodes; /* for the whole decision */
};

struct engine_decision swap_choose(const struct analyst *analyst, struct turn turn);
struct engine_decision swap_place(const struct analyst *analyst);
