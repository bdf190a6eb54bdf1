/* Players' names: those that a client makes up, and telling two apart. */
#pragma once

#include "common/match/match.h"

/* The login name, made into a valid player's name. */
void login_name(char name[NAME_SIZE]);

/* What to try when `wanted` is taken: ann2 for number 2, and so on, shortened to fit. */
void name_variant(const char *wanted, int number, char name[NAME_SIZE]);

/* As a server compares them: without case or Unicode form. Either may be any text. */
bool names_are_same(const char *a, const char *b);
