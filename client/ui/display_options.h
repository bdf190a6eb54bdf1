#pragma once

#include <stdbool.h>

/* What --plain, --words, --ascii and --no-bell ask for. */
struct display_options {
    bool plain;
    bool words;
    bool ascii;
    bool no_bell;
};
