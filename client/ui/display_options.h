#pragma once

#include <stdbool.h>

/* What --plain, --ascii and --no-bell ask for. */
struct display_options {
    bool plain;
    bool ascii;
    bool no_bell;
};
