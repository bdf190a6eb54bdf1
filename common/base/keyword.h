/* Fixed words, read in any letter case. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Folds ASCII only, so that the answer is the same in every locale. */
bool keyword_is(const char *word, const char *keyword);

/* The index of `word` in `keywords`, or -1. NULL entries match nothing. */
int keyword_find(const char *word, const char *const keywords[], size_t count);
