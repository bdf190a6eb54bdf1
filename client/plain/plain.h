/* The client for scripts and screen readers: lines in, and everything that happens out in words. */
#pragma once

#include "client/session/session.h"

#define GAME_IS_KEPT "The game is kept: 'inarow local --continue' returns to it."

struct plain_options {
    bool rings;
    bool in_words; /* the board is drawn only on request */

    /* Optional. Says, before `quit` is obeyed, why it perhaps shouldn't be; or adds nothing. */
    void (*warn_of_quitting)(struct text *out, void *context);
    void *context;
};

/* Runs until the player quits, the input ends or the connection is gone for good. */
void plain_run(struct session *session, const struct plain_options *options);
