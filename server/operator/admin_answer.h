/* How an operator's command is run, and answered. */
#pragma once

#include "server/core/server.h"

/* Called exactly once for a command, perhaps much later. `text` is whole lines. */
typedef void admin_answer(void *context, bool succeeded, const char *text);

/* `words` are cut up. */
typedef void admin_handler(struct server *server, char *words, admin_answer *answer, void *context);
