/* The search for Pente: five in a row, or five captured pairs. */
#pragma once

#include "common/engine/root.h"

struct pente_search;

/* For the caller to free(). */
struct pente_search *pente_search_new(void);

/* The mover must have no win at once. */
struct engine_decision pente_search_run(struct pente_search *search,
                                        const struct search_params *params);
