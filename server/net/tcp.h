/* What the kernel knows of a TCP connection. Each call costs a system call or two. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum tcp_state {
    TCP_STATE_OPEN,
    TCP_STATE_CLOSING, /* one side has closed its half */
    TCP_STATE_DEAD,    /* reset, or timed out */
};

struct tcp_status {
    enum tcp_state state;
    int32_t round_trip_ms;
    int64_t silence_ms; /* since the peer's last data or acknowledgement */
};

struct tcp_status tcp_status_of(int fd);

/* How many more bytes fit in the peer's receive window; SIZE_MAX if the kernel won't say. */
size_t tcp_window_left(int fd);

/* The kernel gives a link up once it has answered neither data nor keep-alives for this long. */
void tcp_set_link_timeout(int fd, int timeout_ms);

/* Sets the options of a listening socket, which the accepted ones inherit. */
void tcp_configure(int fd);
