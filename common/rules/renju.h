/* The moves that renju forbids to o. docs/rules.md explains them with diagrams. */
#pragma once

#include "common/rules/board.h"

enum foul { FOUL_NONE, FOUL_DOUBLE_THREE, FOUL_DOUBLE_FOUR, FOUL_OVERLINE };

/* What an o stone on this free cell would be. A five is never a foul. */
enum foul renju_foul(const struct board *board, struct cell cell);

/* How many stones renju_foul() tries out for its answer: a measure that needs no clock. */
int64_t renju_cost(const struct board *board, struct cell cell);
