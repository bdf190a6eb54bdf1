/* A load at work on a server, in a process of its own, and all from one address. */
#pragma once

#include <stdatomic.h>

#include "tools/bench/loads.h"
#include "tools/bench/subject.h"

/* The two processes share this. */
struct neighbourhood {
    pid_t pid;
    atomic_bool is_set_up; /* every client has had its first batch answered */
    atomic_long accepted, refused, connections, pages;
};

/* Returns once the load is set up, or has had its time for that. */
struct neighbourhood *neighbourhood_start(const struct load *load, const struct subject *server);
void neighbourhood_stop(struct neighbourhood *neighbourhood);
