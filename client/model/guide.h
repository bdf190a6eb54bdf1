/* A championship opening, explained step by step to those who have never played one. */
#pragma once

#include "common/rules/game.h"

/* What the present step is for, in words that suit either player and a watcher; or NULL. */
const char *opening_guide(const struct game *game);
