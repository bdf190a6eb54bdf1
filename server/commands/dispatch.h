/* From a client's line to a handler: encoding, the rate limit, words, fields and permission. */
#pragma once

#include "server/commands/session.h"

/* Runs a line as the client sent it. Returns false if it is to be run again after a pause. */
bool dispatch_line(struct session *session, const char *text, size_t length);

/* Refuses a line that was too long to read. */
void dispatch_long_line(struct session *session);
