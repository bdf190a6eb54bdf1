#include "common/platform/slices.h"

#include "common/platform/system.h"

#if USES_LINUX_CALLS

#include <sched.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { USUAL_SLICE = 0, SHORTEST_SLICE_NS = 100 * 1000 };

/* The kernel's struct sched_attr, which only the newest C libraries declare. */
struct scheduling {
    uint32_t size, policy;
    uint64_t flags;
    int32_t niceness;
    uint32_t priority;
    uint64_t slice_ns, deadline_ns, period_ns;
};

void thread_use_short_slices(bool are_short)
{
    struct scheduling scheduling = {0};
    if (syscall(SYS_sched_getattr, 0, &scheduling, sizeof scheduling, 0) != 0 ||
        scheduling.policy != SCHED_OTHER)
        return;
    scheduling.slice_ns = are_short ? SHORTEST_SLICE_NS : USUAL_SLICE;
    syscall(SYS_sched_setattr, 0, &scheduling, 0);
}

#else

void thread_use_short_slices(bool are_short)
{
    (void)are_short;
}

#endif
