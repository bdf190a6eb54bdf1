#include "common/base/alloc.h"

#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_have(void *memory)
{
    if (!memory)
        errx(EXIT_FAILURE, "out of memory");
    return memory;
}

void *xcalloc(size_t count, size_t size)
{
    return must_have(calloc(count ? count : 1, size));
}

void *xrealloc(void *memory, size_t size)
{
    return must_have(realloc(memory, size ? size : 1));
}

char *xstrdup(const char *string)
{
    return must_have(strdup(string));
}

char *xasprintf(const char *format, ...)
{
    char *string;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return must_have(length < 0 ? NULL : string);
}
