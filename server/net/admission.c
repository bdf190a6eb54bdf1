#include "server/net/admission.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/platform/descriptors.h"
#include "server/loop/hash.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/net/callers.h"

/* Descriptors kept back from clients: for the server's own files and its operator's tools, and for
 * refusing politely. */
enum { OWN_DESCRIPTORS = 32 + 2 * MAX_CALLERS, MAX_BEING_REFUSED = 32 };

/* The connections from one origin. */
struct origin_count {
    struct origin origin;
    int64_t count;
    int64_t proxied; /* those of them that a proxy hasn't yet assigned to a client */
    UT_hash_handle hh;
};

static bool refuse_slot(struct admission *admission, const struct origin *origin, const char *limit,
                        const char *refusal, struct slot *slot)
{
    stats.connections_refused++;
    log_warning("refused %s: at the limit of %s", origin->text, limit);
    *slot = (struct slot){.refusal = refusal};
    return ++admission->being_refused <= MAX_BEING_REFUSED;
}

/* The slot needs releasing, whatever this returns. */
static bool take(struct admission *admission, const struct origin *origin, bool is_proxy,
                 struct slot *slot)
{
    struct origin_count *entry;
    HASH_FIND_STR(admission->origins, origin->text, entry);
    if (admission->max_per_origin && !is_proxy && entry &&
        entry->count - entry->proxied >= admission->max_per_origin)
        return refuse_slot(admission, origin, "--max-per-ip",
                           "Too many connections from your address; close one first.", slot);
    if (admission->max_clients && admission->admitted >= admission->max_clients)
        return refuse_slot(admission, origin, "--max-clients",
                           "The server is full; try again later.", slot);

    if (!entry) {
        entry = xcalloc(1, sizeof *entry);
        entry->origin = *origin;
        HASH_ADD_STR(admission->origins, origin.text, entry);
    }
    entry->count++;
    entry->proxied += is_proxy;
    stats.connections = ++admission->admitted;
    *slot = (struct slot){.origin = entry};
    return true;
}

static bool is_listed(const struct proxies *proxies, const struct sockaddr_storage *peer)
{
    for (int i = 0; i < proxies->count; i++)
        if (strcmp(proxies->list[i].text, ip_address_of(peer).text) == 0)
            return true;
    return false;
}

bool admission_take_slot(struct admission *admission, const struct sockaddr_storage *peer,
                         struct slot *slot)
{
    struct origin origin = origin_of(peer);
    bool is_proxy = is_listed(&admission->proxies, peer);
    if (!take(admission, &origin, is_proxy, slot)) {
        admission_release(admission, slot);
        return false;
    }
    slot->is_proxy = is_proxy;
    stats.connections_accepted += !slot->refusal;
    return true;
}

bool admission_reassign(struct admission *admission, const struct origin *client, struct slot *slot)
{
    if (slot->refusal)
        return true;
    admission_release(admission, slot);
    return take(admission, client, false, slot);
}

void admission_release(struct admission *admission, const struct slot *slot)
{
    struct origin_count *entry = slot->origin;
    if (!entry) {
        admission->being_refused--;
        return;
    }
    stats.connections = --admission->admitted;
    entry->proxied -= slot->is_proxy;
    if (--entry->count == 0) {
        HASH_DEL(admission->origins, entry);
        free(entry);
    }
}

static bool is_half_used(int64_t count, int64_t limit)
{
    return limit && 2 * count > limit;
}

bool admission_is_crowded(const struct admission *admission, const struct slot *slot)
{
    return !slot->origin || is_half_used(admission->admitted, admission->max_clients) ||
           (!slot->is_proxy && is_half_used(slot->origin->count, admission->max_per_origin));
}

const char *slot_origin(const struct slot *slot)
{
    return slot->origin ? slot->origin->origin.text : "a refused client";
}

int64_t admission_capacity(void)
{
    int64_t descriptors = raise_descriptor_limit();
    return max64(descriptors / 4, descriptors - OWN_DESCRIPTORS - MAX_BEING_REFUSED);
}

void admission_reserve_descriptors(void)
{
    enum { MOST_RESERVED = 128 * 1024 }; /* a megabyte of the kernel's memory */
    int last = (int)min64(raise_descriptor_limit(), MOST_RESERVED) - 1;
    int fd = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, last);
    if (fd >= 0)
        close(fd);
}
