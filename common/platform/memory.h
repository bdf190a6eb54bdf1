/* Hints about memory. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/platform/system.h"

#if USES_LINUX_CALLS
#include <sys/mman.h>
#endif

/* For a large block that is read at random, where most reads would also miss the page tables. */
static inline void memory_prefer_huge_pages(void *block, size_t bytes)
{
#if USES_LINUX_CALLS
    const size_t huge_page = 2 << 20;
    size_t skipped = -(uintptr_t)block % huge_page;
    if (bytes >= skipped + huge_page)
        madvise((char *)block + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
#else
    (void)block, (void)bytes;
#endif
}
