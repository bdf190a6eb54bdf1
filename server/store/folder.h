/* The data folder. */
#pragma once

#include "common/base/problem.h"

/* `chosen`, or the default if that is NULL. The caller frees it. */
char *folder_path(const char *chosen, struct problem *problem);

/* Makes it if need be, and keeps other servers out for as long as the descriptor is open. Or -1. */
int folder_lock(const char *path, struct problem *problem);
