/* The table of commands, which drives both dispatch and `help`. */
#pragma once

#include "server/commands/command.h"

/* NULL if there is none. */
const struct command *command_find(const char *verb);
