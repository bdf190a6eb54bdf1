/* Setting up a position, stone by stone. */
#pragma once

#include "client/model/model.h"
#include "common/record/tree.h"

/*
 * Starts from the game's position. False if the player backs out, or a new game starts in `live`,
 * which may be NULL. The position is otherwise one that can be played from.
 */
bool position_editor_run(const struct game *game, const struct model *live, struct set_up *set_up);
