/* The box that asks where to play: a recent server, an address, or a pasted invitation. */
#pragma once

#include "client/session/destination.h"
#include "client/ui/widgets.h"

/* False if the player backs out. */
bool server_picker_run(struct backdrop backdrop, struct destination *chosen);
