/* The box in which a game's terms are picked, so that no flag needs to be known. */
#pragma once

#include "client/model/request.h"
#include "client/ui/widgets.h"

enum setup_kind { SETUP_TWO_PLAYERS, SETUP_COMPUTER, SETUP_HOST, SETUP_ONLINE, SETUP_CHALLENGE };

/* False if the player backs out. The request is otherwise one that can be played. */
bool setup_run(struct backdrop backdrop, const char *title, enum setup_kind kind, bool may_rate,
               struct game_request *request);
