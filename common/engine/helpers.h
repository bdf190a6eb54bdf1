/*
 * More threads for the five-in-a-row search ("lazy SMP"). Each runs the same search as the
 * caller's, and they share only the table. Timing soon sets them on different paths, so each finds
 * some of its work done by the others.
 */
#pragma once

#include "common/engine/five/search.h"

struct helpers;

/* It holds nothing until it is used. */
struct helpers *helpers_new(void);
void helpers_free(struct helpers *helpers);

/* five_search_run(), with up to `count` helpers: fewer if the system has no threads to give. */
struct engine_decision helpers_search(struct helpers *helpers, int count, struct five_search *own,
                                      const struct search_params *params);
