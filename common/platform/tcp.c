#include "common/platform/tcp.h"

#include <netinet/in.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "common/base/number.h"
#include "common/platform/system.h"

#if USES_LINUX_CALLS
#include <linux/sockios.h>
#include <linux/tcp.h> /* the C library's tcp_info lacks the window */
#else
#include <netinet/tcp.h>
#endif

#ifdef __APPLE__
#define TCP_KEEPIDLE TCP_KEEPALIVE
#endif

static void set_option(int fd, int level, int name, int value)
{
    setsockopt(fd, level, name, &value, sizeof value);
}

void tcp_keep_alive(int fd, int idle_s, int interval_s, int probes)
{
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, idle_s);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, interval_s);
    set_option(fd, IPPROTO_TCP, TCP_KEEPCNT, probes);
}

#if USES_LINUX_CALLS

const int TCP_SEND_WITH_NEXT = MSG_MORE;

/* Values of tcpi_state. The header that names them clashes with linux/tcp.h. */
enum { KERNEL_ESTABLISHED = 1, KERNEL_CLOSE = 7 };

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

/*
 * The queue is read first, so that an acknowledgement in between can only make the answer too low.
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

/*
 * Keep-alive probes stop once anything is unacknowledged. TCP_USER_TIMEOUT would cover that, but it
 * also ends a connection whose server only pauses its reading, as it does during a script's `wait`.
 * Such a server answers each window probe, so two unanswered in a row tell the difference.
 */
int64_t tcp_unacknowledged_ms(int fd)
{
    struct tcp_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info.tcpi_retransmits > 0 || info.tcpi_probes > 1 ? info.tcpi_last_ack_recv : 0;
}

void tcp_set_link_timeout(int fd, int timeout_ms)
{
    set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, timeout_ms);
}

void tcp_limit_buffers(int fd, int unsent_bytes, int unread_bytes)
{
    set_option(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, unsent_bytes);
    set_option(fd, SOL_SOCKET, SO_RCVBUF, unread_bytes);
}

#else

const int TCP_SEND_WITH_NEXT = 0;

static int32_t round_trip_ms(int fd)
{
#if defined(__APPLE__)
    struct tcp_connection_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_CONNECTION_INFO, &info, &(socklen_t){sizeof info});
    return (int32_t)info.tcpi_srtt;
#else
    struct tcp_info info = {0};
    getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return (int32_t)(info.tcpi_rtt / 1000);
#endif
}

/* A peer's half-close shows here only once all that it sent has been read. */
struct tcp_status tcp_status_of(int fd)
{
    struct tcp_status status = {.state = TCP_STATE_OPEN, .round_trip_ms = round_trip_ms(fd)};
    struct sockaddr_storage peer;
    if (getpeername(fd, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) != 0)
        status.state = TCP_STATE_DEAD;
    else if (recv(fd, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) == 0)
        status.state = TCP_STATE_CLOSING;
    return status;
}

size_t tcp_window_left(int fd)
{
    (void)fd;
    return SIZE_MAX;
}

int64_t tcp_unacknowledged_ms(int fd)
{
    (void)fd;
    return 0;
}

void tcp_set_link_timeout(int fd, int timeout_ms)
{
#ifdef __APPLE__
    set_option(fd, IPPROTO_TCP, TCP_RXT_CONNDROPTIME, timeout_ms / 1000);
#else
    (void)fd, (void)timeout_ms;
#endif
}

void tcp_limit_buffers(int fd, int unsent_bytes, int unread_bytes)
{
    set_option(fd, SOL_SOCKET, SO_SNDBUF, unsent_bytes);
    set_option(fd, SOL_SOCKET, SO_RCVBUF, unread_bytes);
}

#endif
