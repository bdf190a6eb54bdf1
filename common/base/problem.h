/* Why something failed, as a sentence for a person. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#include "common/base/macros.h"

struct problem {
    char text[512];
};

/* Returns false, so that a function can end with `return problem_set(...)`. */
PRINTF_LIKE(2, 3) bool problem_set(struct problem *problem, const char *format, ...);
PRINTF_LIKE(2, 0) void problem_vset(struct problem *problem, const char *format, va_list arguments);
