#include "server/net/tcp.h"

#include <linux/sockios.h>
#include <linux/tcp.h> /* the C library's tcp_info lacks the window */
#include <netinet/in.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "common/base/number.h"

/* Values of tcpi_state. The header that names them clashes with linux/tcp.h. */
enum { KERNEL_ESTABLISHED = 1, KERNEL_CLOSE = 7 };

/*
 * A dead link is given up after UNANSWERED_MS. If the server sends something just before that, the
 * count starts again, so the worst case is twice as long: within the promised 30 seconds.
 */
enum { KEEPALIVE_IDLE_S = 7, KEEPALIVE_INTERVAL_S = 2, UNANSWERED_MS = 13000 };

/* So that a peer that floods us, or never reads, can't make the kernel hold megabytes for it. */
enum { KERNEL_UNSENT_BYTES = 16 * 1024, KERNEL_UNREAD_BYTES = 16 * 1024 };

struct tcp_status tcp_status_of(int fd)
{
    struct tcp_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return (struct tcp_status){
        .state = info.tcpi_state == KERNEL_ESTABLISHED ? TCP_STATE_OPEN
                 : info.tcpi_state == KERNEL_CLOSE     ? TCP_STATE_DEAD
                                                       : TCP_STATE_CLOSING,
        .round_trip_ms = (int32_t)(info.tcpi_rtt / 1000),
        .silence_ms = min64(info.tcpi_last_ack_recv, info.tcpi_last_data_recv),
    };
}

/* The queue is read first, so that an acknowledgement in between can only make the answer too low.
 */
size_t tcp_window_left(int fd)
{
    int unacknowledged = 0;
    struct tcp_info info = {0};
    socklen_t length = sizeof info;
    bool is_known = ioctl(fd, SIOCOUTQ, &unacknowledged) == 0 &&
                    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &length) == 0 &&
                    length > offsetof(struct tcp_info, tcpi_snd_wnd);
    /* On a dead socket the next write should be tried, and fail. */
    if (!is_known || info.tcpi_state == KERNEL_CLOSE)
        return SIZE_MAX;
    return (size_t)max64(0, (int64_t)info.tcpi_snd_wnd - unacknowledged);
}

static void set_option(int fd, int level, int name, int value)
{
    setsockopt(fd, level, name, &value, sizeof value);
}

void tcp_set_link_timeout(int fd, int timeout_ms)
{
    set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, timeout_ms);
}

void tcp_configure(int fd)
{
    set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
    set_option(fd, SOL_SOCKET, SO_RCVBUF, KERNEL_UNREAD_BYTES);
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, KEEPALIVE_IDLE_S);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, KEEPALIVE_INTERVAL_S);
    set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, KERNEL_UNSENT_BYTES);
    tcp_set_link_timeout(fd, UNANSWERED_MS);
}
