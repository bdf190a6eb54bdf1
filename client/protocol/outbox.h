/* Sending commands, and remembering what each reply will be for. For this folder only. */
#pragma once

#include "client/protocol/protocol.h"

/* False, and the handler hears why, if it can't be sent now. */
PRINTF_LIKE(3, 4)
bool outbox_send(struct protocol *protocol, enum command command, const char *format, ...);

/* Tells the handler that a command was dropped for want of a connection. */
void outbox_report_offline(struct protocol *protocol, enum command command);

/* The command that the reply just read belongs to; COMMAND_NONE if none is unanswered. */
enum command outbox_take_answered(struct protocol *protocol);

/* The command whose reply is the next to come, or COMMAND_NONE. */
enum command outbox_awaited(const struct protocol *protocol);

/* Whether any command of that kind is still unanswered. */
bool outbox_awaits(const struct protocol *protocol, enum command command);

static inline bool protocol_is_ready(const struct protocol *protocol)
{
    return protocol->current.stage == STAGE_READY;
}

static inline void protocol_tell(const struct protocol *protocol, struct protocol_event event)
{
    protocol->handler(protocol->context, &event);
}
