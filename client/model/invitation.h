/* A server and perhaps a game on it, as `inarow host` writes them and a friend pastes them. */
#pragma once

#include "client/model/request.h"
#include "client/net/target.h"

struct invitation {
    struct target target;
    bool names_game;
    struct game_request request;
};

/* Reads anything from a bare HOST to a whole `inarow play HOST:PORT room=WORD --pin PIN`. */
bool invitation_parse(const char *text, struct invitation *invitation, struct problem *problem);
