/* The side of `play`, `rematch`, `cancel` and `decline` that deals in stored seeks. */
#pragma once

#include "server/commands/session.h"

/* Each returns false to refuse, as a handler does. `opponent` is a valid name, or NULL. */
bool slow_play(struct session *session, const struct asked_terms *asked, const char *opponent,
               struct refusal *refusal);
bool slow_rematch(struct session *session, const struct table_seat *seat, struct refusal *refusal);

/* `id` is the word after days=, or NULL for all. */
bool slow_cancel(struct session *session, const char *id, struct refusal *refusal);

/* False, with no reply, if there is no such challenge. */
bool slow_decline(struct session *session, const char *name);
