/* The built-in engine as a bot's engine. It thinks on a thread, so the connection stays alive. */
#pragma once

#include "client/bot/bot_engine.h"
#include "common/engine/task.h"

/* No search takes longer than the options' max_ms, whatever the clock allows. It picks the seeds.
 */
struct bot_engine *builtin_engine_new(struct event_base *base, struct bot_engine_settings settings,
                                      struct search_options options);
