/* The names that a client makes up for its player. */
#pragma once

#include "common/match/match.h"

/* The login name, made into a valid player's name. */
void login_name(char name[NAME_SIZE]);

/* What to try when `wanted` is taken: ann2 for number 2, and so on, shortened to fit. */
void name_variant(const char *wanted, int number, char name[NAME_SIZE]);
