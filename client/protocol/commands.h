/* The commands that the protocol sends by itself. For this folder only. */
#pragma once

#include "client/protocol/protocol.h"

/* Sends the act, the seek or the watch that the model is waiting on, if there is one. */
void send_pending_request(struct protocol *protocol);
void send_pending_act(struct protocol *protocol);

/* Asks for the state of the game in hand. */
bool send_state_request(struct protocol *protocol, enum command command);
