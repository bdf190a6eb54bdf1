#include "common/platform/bell.h"

#include <unistd.h>

#include "common/platform/descriptors.h"
#include "common/platform/system.h"

#if USES_LINUX_CALLS

#include <sys/eventfd.h>

bool bell_open(struct bell *bell)
{
    bell->heard_fd = bell->rung_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return bell->heard_fd >= 0;
}

void bell_ring(const struct bell *bell)
{
    eventfd_write(bell->rung_fd, 1);
}

/*
 * Nothing to do where the event is edge-triggered, which saves the server a call for each commit.
 */
void bell_clear(const struct bell *bell)
{
    (void)bell;
}

#else

bool bell_open(struct bell *bell)
{
    int ends[2];
    if (!pipe_open(ends))
        return false;
    evutil_make_socket_nonblocking(ends[0]);
    evutil_make_socket_nonblocking(ends[1]);
    *bell = (struct bell){.heard_fd = ends[0], .rung_fd = ends[1]};
    return true;
}

/* This fails only if the pipe is full, and then the bell is ringing already. */
void bell_ring(const struct bell *bell)
{
    (void)!write(bell->rung_fd, "", 1);
}

void bell_clear(const struct bell *bell)
{
    char rings[256];
    (void)!read(bell->heard_fd, rings, sizeof rings);
}

#endif

struct event *bell_event(const struct bell *bell, struct event_base *base,
                         event_callback_fn callback, void *context)
{
    return event_new(base, bell->heard_fd, EV_READ | EV_PERSIST | (USES_LINUX_CALLS ? EV_ET : 0),
                     callback, context);
}

void bell_close(const struct bell *bell)
{
    close(bell->heard_fd);
    if (bell->rung_fd != bell->heard_fd)
        close(bell->rung_fd);
}
