#include "server/net/gate.h"

#include <stdlib.h>
#include <sys/resource.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/loop/hash.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"

/* Descriptors kept back from clients: for the server's own files, and for refusing politely. */
enum { OWN_DESCRIPTORS = 32, MAX_BEING_REFUSED = 32 };

/* The connections from one origin. */
struct crowd {
    struct origin origin;
    int64_t count;
    UT_hash_handle hh;
};

static bool turn_away(struct gate *gate, const struct origin *origin, const char *limit,
                      const char *refusal, struct pass *pass)
{
    stats.connections_refused++;
    log_warning("refused %s: at the limit of %s", origin->text, limit);
    if (gate->being_refused >= MAX_BEING_REFUSED)
        return false;
    gate->being_refused++;
    *pass = (struct pass){.refusal = refusal};
    return true;
}

bool gate_enter(struct gate *gate, const struct origin *origin, struct pass *pass)
{
    struct crowd *crowd;
    HASH_FIND_STR(gate->crowds, origin->text, crowd);
    if (gate->max_per_origin && crowd && crowd->count >= gate->max_per_origin)
        return turn_away(gate, origin, "--max-per-ip",
                         "bye busy Too many connections from your address; close one first.\n",
                         pass);
    if (gate->max_clients && gate->admitted >= gate->max_clients)
        return turn_away(gate, origin, "--max-clients",
                         "bye busy The server is full; try again later.\n", pass);

    if (!crowd) {
        crowd = xcalloc(1, sizeof *crowd);
        crowd->origin = *origin;
        HASH_ADD_STR(gate->crowds, origin.text, crowd);
    }
    crowd->count++;
    stats.connections = ++gate->admitted;
    stats.connections_accepted++;
    *pass = (struct pass){.crowd = crowd};
    return true;
}

void gate_leave(struct gate *gate, const struct pass *pass)
{
    struct crowd *crowd = pass->crowd;
    if (!crowd) {
        gate->being_refused--;
        return;
    }
    stats.connections = --gate->admitted;
    if (--crowd->count == 0) {
        HASH_DEL(gate->crowds, crowd);
        free(crowd);
    }
}

const char *pass_origin(const struct pass *pass)
{
    return pass->crowd ? pass->crowd->origin.text : "a refused client";
}

int64_t gate_capacity(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    int64_t descriptors = limit.rlim_cur > INT32_MAX ? INT32_MAX : (int64_t)limit.rlim_cur;
    return max64(descriptors / 4, descriptors - OWN_DESCRIPTORS - MAX_BEING_REFUSED);
}
