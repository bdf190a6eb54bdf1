/* Allocation that ends the program when memory runs out. */
#pragma once

#include <stddef.h>

#include "common/base/macros.h"

#define NEVER_NULL __attribute__((returns_nonnull))

NEVER_NULL void *xcalloc(size_t count, size_t size);
NEVER_NULL void *xrealloc(void *memory, size_t size);
NEVER_NULL char *xstrdup(const char *string);
NEVER_NULL PRINTF_LIKE(1, 2) char *xasprintf(const char *format, ...);

/* Passes on what a library's constructor returned, unless that is NULL. */
NEVER_NULL void *must_have(void *memory);
