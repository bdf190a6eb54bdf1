#include "server/net/admission.h"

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
struct origin_count {
    struct origin origin;
    int64_t count;
    UT_hash_handle hh;
};

static bool refuse_slot(struct admission *admission, const struct origin *origin, const char *limit,
                        const char *refusal, struct slot *slot)
{
    stats.connections_refused++;
    log_warning("refused %s: at the limit of %s", origin->text, limit);
    if (admission->being_refused >= MAX_BEING_REFUSED)
        return false;
    admission->being_refused++;
    *slot = (struct slot){.refusal = refusal};
    return true;
}

bool admission_take_slot(struct admission *admission, const struct origin *origin,
                         struct slot *slot)
{
    struct origin_count *entry;
    HASH_FIND_STR(admission->origins, origin->text, entry);
    if (admission->max_per_origin && entry && entry->count >= admission->max_per_origin)
        return refuse_slot(admission, origin, "--max-per-ip",
                           "bye busy Too many connections from your address; close one first.\n",
                           slot);
    if (admission->max_clients && admission->admitted >= admission->max_clients)
        return refuse_slot(admission, origin, "--max-clients",
                           "bye busy The server is full; try again later.\n", slot);

    if (!entry) {
        entry = xcalloc(1, sizeof *entry);
        entry->origin = *origin;
        HASH_ADD_STR(admission->origins, origin.text, entry);
    }
    entry->count++;
    stats.connections = ++admission->admitted;
    stats.connections_accepted++;
    *slot = (struct slot){.origin = entry};
    return true;
}

void admission_release(struct admission *admission, const struct slot *slot)
{
    struct origin_count *entry = slot->origin;
    if (!entry) {
        admission->being_refused--;
        return;
    }
    stats.connections = --admission->admitted;
    if (--entry->count == 0) {
        HASH_DEL(admission->origins, entry);
        free(entry);
    }
}

const char *slot_origin(const struct slot *slot)
{
    return slot->origin ? slot->origin->origin.text : "a refused client";
}

int64_t admission_capacity(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {limit.rlim_max, limit.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    int64_t descriptors = limit.rlim_cur > INT32_MAX ? INT32_MAX : (int64_t)limit.rlim_cur;
    return max64(descriptors / 4, descriptors - OWN_DESCRIPTORS - MAX_BEING_REFUSED);
}
