/* The search for k or more in a row, with one or two stones a turn: tic-tac-toe to Connect6. */
#pragma once

#include "common/engine/root.h"

struct general_search;

/* For the caller to free(). */
struct general_search *general_search_new(void);

struct engine_decision general_search_run(struct general_search *search,
                                          const struct search_params *params);
