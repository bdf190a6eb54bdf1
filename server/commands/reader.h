/* Gives each new connection a session, greets it, and feeds it its lines one command at a time. */
#pragma once

#include "server/net/conn.h"

/* Its context is the server. */
extern const struct conn_handler SESSION_HANDLER;
