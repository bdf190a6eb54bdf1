/* `inarowd admin export`, which reads the database itself, so the server needn't be running. */
#pragma once

#include <stdint.h>

/* Writes each game that ended since then to standard output. Returns the exit status. */
int admin_export(const char *folder, int64_t since_s);
