#include "common/engine/effort.h"

#include "common/base/number.h"

enum { NODES_BETWEEN_LOOKS = 512 };

static void plan_next_look(struct effort *effort)
{
    int64_t next = (effort->nodes / NODES_BETWEEN_LOOKS + 1) * NODES_BETWEEN_LOOKS;
    effort->next_look = min64(next, effort->max_nodes);
}

void effort_allow(struct effort *effort, int64_t nodes)
{
    int64_t limit = effort->request->max_nodes > 0 ? effort->request->max_nodes : INT64_MAX;
    effort->max_nodes = effort->nodes + min64(nodes, limit - effort->nodes);
    effort->stopped = effort->called_off;
    plan_next_look(effort);
}

bool effort_has_used(const struct effort *effort, int percent)
{
    const struct engine_request *request = effort->request;
    return request->elapsed_ms && (double)request->elapsed_ms(request->context) * 100 >=
                                      (double)request->budget_ms * percent;
}

void effort_look(struct effort *effort)
{
    const struct engine_request *request = effort->request;
    if (effort->stopped)
        return;
    effort->called_off = effort_has_used(effort, 100) ||
                         (request->should_stop && request->should_stop(request->context));
    effort->stopped = effort->called_off || effort->nodes >= effort->max_nodes;
    plan_next_look(effort);
}
