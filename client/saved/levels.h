/* The level that bot=auto has come to, for each rule and player. */
#pragma once

#include "common/base/problem.h"
#include "common/match/level.h"

/* Leaves *level as it is if none is stored. */
bool levels_read(const char *rule, const char *name, enum level *level, struct problem *problem);

bool levels_store(const char *rule, const char *name, enum level level, struct problem *problem);
