/* The search by evaluation for Connect Four, on any board and for any k. */
#pragma once

#include "common/engine/general/windows.h"
#include "common/engine/root.h"

/* `windows` is room to work in. The columns of `barred`, a bit each, are not played at the root. */
struct engine_decision lookahead_run(struct windows *windows, const struct search_params *params,
                                     uint32_t barred);
