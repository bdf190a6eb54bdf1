/* A Gomocup engine as a bot's engine: the manager's side of that protocol. docs/bots.md has the
 * quirks. */
#pragma once

#include "client/bot/bot_engine.h"

/* Borrows both strings. `extra_info` is whole INFO lines, sent after the usual ones. */
struct bot_engine *gomocup_engine_new(struct event_base *base, struct bot_engine_settings settings,
                                      const char *command, const char *extra_info);

/* Starts the engine, and runs the loop until it is ready. If it isn't, *failure says why. */
bool gomocup_try(struct bot_engine *engine, struct variant variant, struct answer *failure);
