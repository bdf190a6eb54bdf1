/*
 * The operator's way in: a Unix socket in the data folder. A connection sends one line, and gets
 * "ok" or "err" on a line, then text, then the end.
 */
#pragma once

#include "server/core/server.h"

#define ADMIN_SOCKET_FILE "admin.sock"

struct admin;

/* The folder must be locked, as a socket that is left there is replaced. */
struct admin *admin_open(struct server *server, const char *folder, struct problem *problem);

/* Takes no more commands. */
void admin_stop(struct admin *admin);

/* The server must be quiet. */
void admin_free(struct admin *admin);
