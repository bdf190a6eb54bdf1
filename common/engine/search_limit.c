#include "common/engine/search_limit.h"

#include "common/base/number.h"

enum { NODES_BETWEEN_POLLS = 512 };

static void plan_next_poll(struct search_limit *limit)
{
    int64_t next = (limit->nodes / NODES_BETWEEN_POLLS + 1) * NODES_BETWEEN_POLLS;
    limit->next_poll = min64(next, limit->max_nodes);
}

void search_limit_allow(struct search_limit *limit, int64_t nodes)
{
    int64_t most = limit->request->max_nodes > 0 ? limit->request->max_nodes : INT64_MAX;
    limit->max_nodes = limit->nodes + min64(nodes, most - limit->nodes);
    limit->stopped = limit->is_cancelled;
    plan_next_poll(limit);
}

bool search_limit_has_used(const struct search_limit *limit, int percent)
{
    const struct engine_request *request = limit->request;
    double budget_ms = (double)request->budget_ms;
    double share_ms = budget_ms * percent / 100;
    double most_ms = budget_ms + (double)request->reserve_ms;
    return request->elapsed_ms && (double)request->elapsed_ms(request->context) >=
                                      (share_ms < most_ms ? share_ms : most_ms);
}

void search_limit_poll(struct search_limit *limit)
{
    const struct engine_request *request = limit->request;
    if (limit->stopped)
        return;
    limit->is_cancelled = search_limit_has_used(limit, 100 + limit->extra_percent) ||
                          (request->should_stop && request->should_stop(request->context));
    limit->stopped = limit->is_cancelled || limit->nodes >= limit->max_nodes;
    plan_next_poll(limit);
}
