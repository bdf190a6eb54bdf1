/* The boxes that lead into a study, and out of it into a game. */
#pragma once

#include "client/model/request.h"
#include "client/ui/widgets.h"

/* Each returns false if the player backs out. */
bool empty_board_form_run(struct backdrop backdrop, struct game *game);
bool play_on_form_run(struct backdrop backdrop, struct game_request *request);
