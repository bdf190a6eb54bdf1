/* The search for five in a row, one stone a turn, under any of the rules. */
#pragma once

#include "common/engine/root.h"

struct five_search;

/* For the caller to free(). */
struct five_search *five_search_new(void);

struct engine_decision five_search_run(struct five_search *search,
                                       const struct search_params *params);
