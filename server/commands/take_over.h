/* Coming back on a new connection, by signing in or with a seat's token. */
#pragma once

#include "server/commands/session.h"

/*
 * The session becomes that user, and takes that seat unless it is NULL. Any other connection that
 * was the user, or sat there, gets `bye replaced`.
 */
bool take_over(struct session *session, struct user *user, struct table_seat *seat,
               struct refusal *refusal);
