/* What an operator can tell a running server to do. */
#pragma once

#include "server/play/hall.h"

/* Called exactly once for an order, perhaps much later. `text` is whole lines. */
typedef void order_answer(void *context, bool succeeded, const char *text);

/* `line` is a verb and its argument, and is cut up. */
void order_run(struct hall *hall, char *line, order_answer *answer, void *context);

enum order_argument { ORDER_UNKNOWN, ORDER_TAKES_NOTHING, ORDER_TAKES_WORD, ORDER_TAKES_TEXT };

enum order_argument order_argument(const char *name);

/* A line for each verb. */
void orders_describe(struct text *out);
