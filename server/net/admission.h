/* Who is let in: the limits on connections, in all and from one origin. */
#pragma once

#include <stdint.h>

#include "server/net/origin.h"

enum { MAX_PROXIES = 8 };

struct proxies {
    int count;
    struct ip_address list[MAX_PROXIES];
};

struct origin_count;

struct admission {
    int64_t max_clients;    /* 0 for no limit */
    int64_t max_per_origin; /* likewise */
    struct proxies proxies;

    int64_t admitted;
    int64_t being_refused;
    struct origin_count *origins; /* a hash table */
};

/* One connection's share of the counts. */
struct slot {
    struct origin_count *origin; /* NULL if it is refused */
    const char *refusal;         /* a sentence that says why */
    bool is_proxy;               /* and so not yet limited by its origin */
};

/* These two return false if there isn't even room to tell the client why not. */
bool admission_take_slot(struct admission *admission, const struct sockaddr_storage *peer,
                         struct slot *slot);

/* Once a proxy has said whom a connection is for, it counts as that client's. */
bool admission_reassign(struct admission *admission, const struct origin *client,
                        struct slot *slot);

void admission_release(struct admission *admission, const struct slot *slot);

/* Whether half of a limit that the slot counts against is used up. */
bool admission_is_crowded(const struct admission *admission, const struct slot *slot);

const char *slot_origin(const struct slot *slot);

/* Raises the descriptor limit as far as it goes, and says how many clients that leaves room for. */
int64_t admission_capacity(void);

/*
 * Grows the kernel's table of descriptors in one go. Call it before there are threads: from then
 * on, Linux stops the loop for some 10 ms each time that the table doubles.
 */
void admission_reserve_descriptors(void);
