/*
 * After every greeting the client works its way back to where it was: signed in, in its seat, under
 * its name, and waiting or watching. So a reconnection needs no path of its own. Each step sends at
 * most one command, and that command's reply starts the next. For this folder only.
 */
#pragma once

#include "client/protocol/protocol.h"

void handshake_start(struct protocol *protocol);

/* The replies to COMMAND_AUTH, COMMAND_RESUME and COMMAND_NAME, and to signing in by hand. */
void handshake_accepted(struct protocol *protocol, enum command command);
void handshake_refused(struct protocol *protocol, const struct protocol_event *refusal);

/* Sends the present step's command again. */
void handshake_retry(struct protocol *protocol);
