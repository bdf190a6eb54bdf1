/* What a person is told of the protocol's events. */
#pragma once

#include "client/model/model.h"
#include "client/protocol/events.h"

/* Adds the event's notes to the model, if it needs any. It is a protocol_handler. */
void note_protocol_event(void *model, const struct protocol_event *event);

/* Whether the event means that the game which was asked for won't come; if so, it says why. */
bool request_has_failed(const struct protocol_event *event, struct problem *why);
