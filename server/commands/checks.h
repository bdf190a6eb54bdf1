/* Refusals that several commands share. Each returns false if it refuses. */
#pragma once

#include "server/commands/session.h"

/* "Usage: VERB ...", after `why`. */
bool refuse_usage(const struct session *session, struct refusal *refusal, const char *why);

/* Refuses while the player is waiting or playing. `what` is what they can't do meanwhile. */
bool check_idle(const struct session *session, const char *what, struct refusal *refusal);

bool check_signed_in(const struct session *session, struct refusal *refusal);
bool check_not_banned(const struct session *session, const char *name, struct refusal *refusal);

/* Refuses on a connection that others could read, which is for guests only. */
bool check_confidential(const struct session *session, struct refusal *refusal);

/* The line's room=, or "". */
const char *room_named(const struct line *line);
