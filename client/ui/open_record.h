/* The box that asks for a record file, to step through. */
#pragma once

#include <event2/event.h>

#include "client/ui/widgets.h"

void open_record_run(struct event_base *base, struct backdrop backdrop);
