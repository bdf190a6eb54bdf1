/* The local games that were left, to pick one from or to discard. */
#pragma once

#include <stdint.h>

/* The number of the game to continue, or 0 if the player backs out. */
int64_t unfinished_screen_run(void);
