/* A server's lobby: offers, games to watch, players to challenge, the leaderboard and history. */
#pragma once

#include "client/session/session.h"

/* Runs until the player leaves, the terminal is gone, or the connection is gone for good. */
void lobby_screen_run(struct session *session, const char *server_name);
