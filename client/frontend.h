/* Putting a session before the player, in full screen or in plain lines, from a command line. */
#pragma once

#include "client/arguments.h"
#include "client/session/session.h"
#include "client/ui/game_screen.h"
#include "client/ui/lobby_screen.h"

/* Whether these options and this terminal mean lines, not a screen. */
bool frontend_is_plain(const struct display_options *display);

/* Waits for a server's answer, runs the session, and frees it. Returns the exit status. */
int frontend_run(struct session *session, const struct display_options *display,
                 const struct game_screen_options *options);

/* Likewise, but in full screen it is the lobby. */
int frontend_run_lobby(struct session *session, const struct display_options *display,
                       enum lobby_start start);

/* Says why a connection has ended, if it has, and frees the session. Returns the exit status. */
int frontend_finish(struct session *session);
