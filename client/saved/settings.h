/* The player's preferences. One that can't be read or stored has its default. */
#pragma once

#include <stdbool.h>

bool bell_setting_read(void);
void bell_setting_store(bool on);
