/* The games that were finished on this machine, local and online, to step through. */
#pragma once

#include <event2/event.h>

void history_screen_run(struct event_base *base);
