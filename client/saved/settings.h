/* The player's preferences. One that can't be read or stored is on. */
#pragma once

#include <stdbool.h>

enum setting { SETTING_BELL, SETTING_BOARD /* the plain client draws it unasked */ };

bool setting_is_on(enum setting setting);
void setting_store(enum setting setting, bool on);
