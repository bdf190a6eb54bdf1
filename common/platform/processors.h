#pragma once

#include <unistd.h>

/* Those that are online; at least 1. */
static inline int processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}
