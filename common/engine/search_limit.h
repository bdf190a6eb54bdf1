/* Counts a search's nodes, and says when it must stop. */
#pragma once

#include "common/engine/engine.h"

struct search_limit {
    const struct engine_request *request;
    int64_t nodes;
    int64_t max_nodes;
    int extra_percent; /* of the budget, which the search may take from the reserve */
    int64_t next_poll; /* the node count at which to ask the caller again */
    bool is_cancelled; /* by the clock or by the caller: final, unlike max_nodes */
    bool stopped;
};

/* Lets the search run for this many more nodes, unless it has been cancelled. */
void search_limit_allow(struct search_limit *limit, int64_t nodes);

void search_limit_poll(struct search_limit *limit);

/* Whether this share of the time budget is gone, or all of the reserve too. */
bool search_limit_has_used(const struct search_limit *limit, int percent);

/* Counts a node. Once this returns false, scores mean nothing and must not be stored. */
static inline bool search_limit_count_node(struct search_limit *limit)
{
    if (++limit->nodes >= limit->next_poll)
        search_limit_poll(limit);
    return !limit->stopped;
}
