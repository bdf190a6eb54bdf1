/* Drawing a board without its stones: paper, coordinates, and the grid, boxes or rack. */
#pragma once

#include "client/ui/board_painter.h"

void board_draw_ground(const struct painter *painter);
