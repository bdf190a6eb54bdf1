#pragma once

#include <stdbool.h>

/* What --plain, --words, --ascii, --no-bell and --no-motion ask for. */
struct display_options {
    bool plain;
    bool words;
    bool ascii;
    bool no_bell;
    bool no_motion;
};
