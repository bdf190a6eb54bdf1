/* The box in which a game is set up, so that no flag needs to be known. */
#pragma once

#include "client/model/request.h"
#include "client/ui/widgets.h"

enum setup_kind {
    SETUP_TWO_PLAYERS,
    SETUP_COMPUTER,
    SETUP_HOST,
    SETUP_ONLINE,
    SETUP_CHALLENGE,
    SETUP_TOURNAMENT
};

struct setup {
    /* The caller sets these. */
    enum setup_kind kind;
    const char *title;
    bool may_rate, may_be_slow;

    struct game_request request;
    char name[NAME_SIZE]; /* empty for the usual one */

    /* For a host; each is empty or false for the default. */
    struct editor advertise, port;
    bool allows_http, forwards_port;

    struct text tournament; /* what follows that verb; the caller frees it */
};

/* False if the player backs out. The request is otherwise one that can be played. */
bool setup_run(struct backdrop backdrop, struct setup *setup);
