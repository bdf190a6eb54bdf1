/* A TCP connection's options, and what the kernel knows of it. Each call costs a system call or
 * two. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum tcp_state {
    TCP_STATE_OPEN,
    TCP_STATE_CLOSING, /* one side has closed its half */
    TCP_STATE_DEAD,    /* reset, or timed out */
};

/* A time that the system doesn't tell is 0. */
struct tcp_status {
    enum tcp_state state;
    int32_t round_trip_ms;
    int64_t silence_ms; /* since the peer's last data or acknowledgement */
};

/* A flag for send(), or 0: the bytes wait a moment, to share a packet with what follows. */
extern const int TCP_SEND_WITH_NEXT;

struct tcp_status tcp_status_of(int fd);

/* How many more bytes fit in the peer's receive window; SIZE_MAX if the kernel won't say. */
size_t tcp_window_left(int fd);

/* For how long nothing has come back, if the kernel is known to be sending in vain; or else 0. */
int64_t tcp_unacknowledged_ms(int fd);

/* Sends small writes at once, and probes an idle link, which is given up after that many probes. */
void tcp_keep_alive(int fd, int idle_s, int interval_s, int probes);

/* The kernel gives a link up once it has left data unanswered for this long, where it can. */
void tcp_set_link_timeout(int fd, int timeout_ms);

/* How much the kernel may hold of what isn't sent yet, and of what we haven't read. */
void tcp_limit_buffers(int fd, int unsent_bytes, int unread_bytes);
