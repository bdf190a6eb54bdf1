/* A board drawn in ASCII, for netcat and the plain client. */
#pragma once

#include "common/base/text.h"
#include "common/rules/game.h"

/* Each line starts with `prefix`. The last move stands in brackets; a foul for o is a '!'. */
void picture_write(struct text *out, const struct game *game, const char *prefix);
