/* The swap openings: placing stones that favour neither side, and picking a side. */
#pragma once

#include "common/engine/root.h"

/* Whatever searches this kind of game. */
struct swap_search {
    struct engine_decision (*search)(void *context, const struct search_params *params,
                                     int64_t nodes);
    void *context;
    const struct search_params *params;
    int64_t nodes; /* for the whole decision */
};

struct engine_decision swap_choose(const struct swap_search *swap, struct turn turn);
struct engine_decision swap_place(const struct swap_search *swap);
