#include "common/platform/descriptors.h"

#include <event2/util.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/platform/system.h"

#if USES_LINUX_CALLS

bool pipe_open(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

int socket_open(int family)
{
    return socket(family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

int socket_accept(int listener, struct sockaddr_storage *peer)
{
    return accept4(listener, (struct sockaddr *)peer, &(socklen_t){sizeof *peer},
                   SOCK_NONBLOCK | SOCK_CLOEXEC);
}

#else

bool pipe_open(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    evutil_make_socket_closeonexec(ends[0]);
    evutil_make_socket_closeonexec(ends[1]);
    return true;
}

static int prepared(int fd)
{
    if (fd >= 0) {
        evutil_make_socket_nonblocking(fd);
        evutil_make_socket_closeonexec(fd);
    }
    return fd;
}

int socket_open(int family)
{
    return prepared(socket(family, SOCK_STREAM, 0));
}

int socket_accept(int listener, struct sockaddr_storage *peer)
{
    return prepared(accept(listener, (struct sockaddr *)peer, &(socklen_t){sizeof *peer}));
}

#endif

/* No portable call lists the open ones, so each number is tried. The limit can be a billion. */
enum { DESCRIPTORS_TRIED = 4096 };

void close_inherited_on_exec(void)
{
    for (int fd = STDERR_FILENO + 1; fd < DESCRIPTORS_TRIED; fd++)
        fcntl(fd, F_SETFD, FD_CLOEXEC);
}

void close_all_but(int kept)
{
    for (int fd = 0; fd < DESCRIPTORS_TRIED; fd++)
        if (fd != kept)
            close(fd);
}

int64_t raise_descriptor_limit(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    /* macOS has no hard limit, yet refuses more than a number that it doesn't give here. */
    rlim_t wanted = limit.rlim_max > INT32_MAX ? INT32_MAX : limit.rlim_max;
    while (wanted > limit.rlim_cur &&
           setrlimit(RLIMIT_NOFILE, &(struct rlimit){wanted, limit.rlim_max}) != 0)
        wanted /= 2;
    rlim_t reached = wanted > limit.rlim_cur ? wanted : limit.rlim_cur;
    return reached > INT32_MAX ? INT32_MAX : (int64_t)reached;
}
