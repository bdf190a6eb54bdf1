/* A server's lobby: offers, games to watch, players to challenge, the leaderboard and history,
 * the player's slow games, and tournaments. */
#pragma once

#include "client/session/session.h"

/* Which list is open at first. As usual, it is the player's slow games if they have any. */
enum lobby_start { LOBBY_AS_USUAL, LOBBY_AT_SLOW_GAMES, LOBBY_AT_TOURNAMENTS };

/* Runs until the player leaves, the terminal is gone, or the connection is gone for good. */
void lobby_screen_run(struct session *session, const char *server_name, enum lobby_start start);
