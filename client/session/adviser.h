/* The engine, thinking off the loop so that the screen stays alive. One question at a time. */
#pragma once

#include <event2/event.h>

#include "common/engine/engine.h"

struct question {
    const struct game *game; /* copied */
    int level;
    int64_t budget_ms;
    uint64_t seed;
};

typedef void adviser_handler(void *context, const struct engine_decision *decision);

struct adviser;

struct adviser *adviser_new(struct event_base *base);
void adviser_free(struct adviser *adviser);

/* Drops any earlier question. */
void adviser_ask(struct adviser *adviser, const struct question *question, adviser_handler *handler,
                 void *context);
void adviser_cancel(struct adviser *adviser);
