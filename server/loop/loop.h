/* The one event loop. Its thread owns all live state, so game code has no locks. */
#pragma once

#include <event2/event.h>

void loop_open(void);
void loop_close(void);
struct event_base *loop_base(void);
