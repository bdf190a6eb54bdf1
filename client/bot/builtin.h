/* The built-in engine as a mind. It thinks on a thread, so the connection stays alive. */
#pragma once

#include "client/bot/mind.h"

/* No search takes longer than `longest_ms`, whatever the clock allows. */
struct mind *builtin_mind_new(struct event_base *base, struct mind_settings settings, int level,
                              int64_t longest_ms);
