/* The box in which a player holds the clocks of their slow games. */
#pragma once

#include "client/session/session.h"
#include "client/ui/widgets.h"

void days_off_run(struct session *session, struct backdrop backdrop);
