/* What a session must tell a `wait` or `queue` that is in progress. Both do nothing otherwise. */
#pragma once

#include "server/commands/session.h"

/* Something has changed: see whether it is what was waited for. */
void wait_review(struct session *session);

/* The player is leaving. */
void wait_abandon(struct session *session);
