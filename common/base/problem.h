/* Why something failed, as a sentence for a person. */
#pragma once

#include <stdbool.h>

#include "common/base/macros.h"

struct problem {
    char text[512];
};

/* Returns false, so that a function can end with `return problem_set(...)`. */
PRINTF_LIKE(2, 3) bool problem_set(struct problem *problem, const char *format, ...);
