/* `game=` that names one of the player's slow games, which is usually on disk. */
#pragma once

#include "server/commands/session.h"

/* The number that the line names, if that could be such a game; or else 0. */
int64_t pick_wanted(const struct session *session, const struct line *line);

/* Goes on with a command, whether or not the game proved to be theirs. It may cut up the text. */
typedef bool pick_sequel(struct session *session, char *text, struct refusal *refusal);

/* Picks the game (games/listeners.h), and sends what has waited for the player. Returns true. */
bool pick_then(struct session *session, int64_t game, const char *text, pick_sequel *sequel);
