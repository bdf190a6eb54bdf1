/* The model's tournament: its standings, pairings and boards, for players and its organiser. */
#pragma once

#include "client/session/session.h"

/* Where the player was, to come back to after a game. It starts as zero. */
struct tournament_place {
    int tab;
    int64_t notes_read;
};

/* Runs until the player stops following it, there is a game to show, or something is gone. */
void tournament_screen_run(struct session *session, struct tournament_place *place);
