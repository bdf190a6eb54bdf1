/* Making a TCP connection without holding up the loop: look the host up, then try its addresses. */
#pragma once

#include <event2/event.h>

#include "common/wire/address.h"

struct dial;

/* Gets a non-blocking socket, or -1 and the reason. The dial has freed itself by then. */
typedef void dial_handler(void *context, int fd, const char *failure);

struct dial *dial_start(struct event_base *base, const struct address *address,
                        dial_handler *handler, void *context);

/* For a dial that hasn't finished. */
void dial_cancel(struct dial *dial);
