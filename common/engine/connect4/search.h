/* Connect Four: the book, the solver, and where neither knows, a search by evaluation. */
#pragma once

#include "common/engine/root.h"

struct connect4_search;

/* For the caller to free(). */
struct connect4_search *connect4_search_new(void);

/* The mover must have no win at once. */
struct engine_decision connect4_search_run(struct connect4_search *search,
                                           const struct search_params *params);
