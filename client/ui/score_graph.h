/* A review's scores over the game: bars above the middle for o, and below it for x. */
#pragma once

#include "client/ui/canvas.h"
#include "common/study/review.h"

/*
 * Its last row marks the mistakes, and the position after `current` moves, which may be -1. The
 * height must be odd. A click on the position after N moves is the key PRESS_ROW + N.
 */
void score_graph_draw(struct area area, const struct review *review, int move_count, int current);
