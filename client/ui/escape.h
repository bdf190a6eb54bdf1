/*
 * Escape sequences that terminfo doesn't list. Terminals send them all the same, and they must not
 * be taken for the Escape key and some letters.
 */
#pragma once

#include "client/ui/terminal.h"

/* Reads what follows ESC and `introducer` ('[' or 'O'). `next` gives a byte, or -1 for no more. */
struct press escape_read(int introducer, int (*next)(void));
