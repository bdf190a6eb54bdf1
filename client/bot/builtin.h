/* The built-in engine as a bot's engine. It thinks on a thread, so the connection stays alive. */
#pragma once

#include "client/bot/bot_engine.h"

/* No search takes longer than `max_ms`, whatever the clock allows. */
struct bot_engine *builtin_engine_new(struct event_base *base, struct bot_engine_settings settings,
                                      int level, int64_t max_ms);
