/* Playing or watching a game in full screen, with the wait for it before and its result after. */
#pragma once

#include "client/session/hosting_invitation.h"
#include "client/session/session.h"

struct game_screen_options {
    bool is_from_lobby;

    const struct model *gives_way_to; /* it closes once a new game starts there; or NULL */
    const struct hosting_invitation *invitation; /* shown while waiting; or NULL */

    /* Optional. Says why the player perhaps shouldn't quit, or adds nothing. */
    void (*warn_of_quitting)(struct text *out, void *context);
    void *context;
};

/*
 * Runs until the player leaves, the terminal is gone, or the connection is gone for good. Returns
 * how many of the model's notes had come by the player's last key.
 */
int64_t game_screen_run(struct session *session, const struct game_screen_options *options);
