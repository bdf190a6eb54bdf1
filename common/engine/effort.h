/* Counts a search's nodes, and says when it must stop. */
#pragma once

#include "common/engine/engine.h"

struct effort {
    const struct engine_request *request;
    int64_t nodes;
    int64_t max_nodes;
    int64_t next_look; /* the node count at which to ask the caller again */
    bool called_off;   /* by the clock or by the caller: final, unlike max_nodes */
    bool stopped;
};

/* Lets the search run for this many more nodes, unless it has been called off. */
void effort_allow(struct effort *effort, int64_t nodes);

void effort_look(struct effort *effort);

/* Whether this share of the time budget is gone. */
bool effort_has_used(const struct effort *effort, int percent);

/* Counts a node. Once this returns false, scores mean nothing and must not be stored. */
static inline bool effort_spend(struct effort *effort)
{
    if (++effort->nodes >= effort->next_look)
        effort_look(effort);
    return !effort->stopped;
}
