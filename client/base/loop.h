/* The program's event loop. */
#pragma once

#include <event2/event.h>

/* One that can watch any standard input: epoll refuses files and /dev/null. */
struct event_base *loop_new(void);

/* Replaces any earlier time. A delay below 0 is "at once". */
void timer_set(struct event *timer, int64_t delay_ms);
