/* The box for signing in, or making an account. */
#pragma once

#include "client/session/session.h"
#include "client/ui/widgets.h"

/* Returns once the player is signed in, or has given up. */
void sign_in_run(struct session *session, struct backdrop backdrop);
