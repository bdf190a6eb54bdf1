/* The program's event loop. */
#pragma once

#include <event2/event.h>

/* One that can watch any standard input: epoll refuses files and /dev/null. */
struct event_base *loop_new(void);
