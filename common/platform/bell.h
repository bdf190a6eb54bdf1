/* How a thread wakes the event loop. Rings that come close together may be heard as one. */
#pragma once

#include <event2/event.h>
#include <stdbool.h>

struct bell {
    int heard_fd;
    int rung_fd;
};

bool bell_open(struct bell *bell);
void bell_close(const struct bell *bell);

/* From any thread. */
void bell_ring(const struct bell *bell);

/* A persistent event, not yet added. Its callback must call bell_clear() first, or free it. */
struct event *bell_event(const struct bell *bell, struct event_base *base,
                         event_callback_fn callback, void *context);
void bell_clear(const struct bell *bell);
