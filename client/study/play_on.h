/* Playing on from a study's position, against the computer or at one keyboard. */
#pragma once

#include "client/session/session.h"
#include "client/study/study.h"

/* offline_practise(), with the engine switched off. NULL, with a notice, if the game is over. */
struct session *play_on_open(struct study *study, const struct game_request *request);

/* Frees the session. What was played becomes the line in hand. */
void play_on_close(struct study *study, struct session *session);
