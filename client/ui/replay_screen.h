/* Stepping through a game, with the engine's opinion if it is wanted. */
#pragma once

#include <event2/event.h>

#include "client/model/model.h"
#include "common/record/record.h"

/* `live` may be NULL. Otherwise this returns as soon as a new game starts there. */
void replay_screen_run(struct event_base *base, const struct record *record, bool analyses,
                       const struct model *live);
