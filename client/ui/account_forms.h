/* The boxes about who the player is on a server. Each returns when done, or given up. */
#pragma once

#include "client/session/session.h"
#include "client/ui/widgets.h"

/* `registers` starts it as the form for a new account. `name` is empty for the player's own. */
void sign_in_run(struct session *session, struct backdrop backdrop, const char *name,
                 bool registers);
void change_password_run(struct session *session, struct backdrop backdrop);
void change_name_run(struct session *session, struct backdrop backdrop);
