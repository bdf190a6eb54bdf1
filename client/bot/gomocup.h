/* A Gomocup engine as a mind: the manager's side of that protocol. docs/bots.md has the quirks. */
#pragma once

#include "client/bot/mind.h"

/* Borrows both strings. `extra_info` is whole INFO lines, sent after the usual ones. */
struct mind *gomocup_mind_new(struct event_base *base, struct mind_settings settings,
                              const char *command, const char *extra_info);

/* Starts the engine, and runs the loop until it is ready. If it isn't, *failure says why. */
bool gomocup_try(struct mind *mind, struct variant variant, struct answer *failure);
