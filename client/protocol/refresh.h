/*
 * Keeps the model's agenda and tournament up to date. The server says only that one has changed, so
 * its lists are read again, a page at a time, and take the old ones' place when all have come. For
 * this folder only.
 */
#pragma once

#include "client/protocol/protocol.h"

/* Starts a reading if one is due. */
void refresh_if_due(struct protocol *protocol, int64_t now_ms);
int64_t refresh_deadline(const struct protocol *protocol);

/* What comes in answer to COMMAND_REFRESH. */
void refresh_read_item(struct protocol *protocol, const struct line *line);
void refresh_accepted(struct protocol *protocol, const struct line *line, int64_t now_ms);
void refresh_refused(struct protocol *protocol, const struct protocol_event *refusal,
                     int64_t now_ms);
