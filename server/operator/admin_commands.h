/* What an operator can tell a running server to do. */
#pragma once

#include "server/operator/admin_answer.h"

/* `line` is a verb and its argument, and is cut up. */
void admin_run(struct server *server, char *line, admin_answer *answer, void *context);

enum admin_argument { ADMIN_UNKNOWN, ADMIN_TAKES_NOTHING, ADMIN_TAKES_WORD, ADMIN_TAKES_TEXT };

enum admin_argument admin_argument(const char *name);

/* A line for each verb. */
void admin_describe(struct text *out);
