/* A server and perhaps a game on it, as `inarow host` writes them and a friend pastes them. */
#pragma once

#include "client/base/target.h"
#include "client/model/request.h"

struct destination {
    struct target target;
    int64_t tournament; /* of a link; or 0 */
    bool names_game;
    struct game_request request;
};

/* Reads a bare HOST, a whole `inarow play HOST:PORT room=WORD --pin PIN`, or the page's link. */
bool destination_parse(const char *text, struct destination *destination, struct problem *problem);
