/* The running games of a tournament, side by side. */
#pragma once

#include "client/model/model.h"
#include "client/ui/canvas.h"

/* How many boards of that tournament fit, from 1 to VIEW_MAX_BOARDS. */
int live_boards_capacity(const struct model *model, struct area area);

/* Draws the model's first `count`. A click on one is PRESS_ROW plus `first` plus its place. */
void live_boards_draw(const struct model *model, int count, int selected, int first,
                      struct area area);
