/* A string that grows. `struct text text = {0};` is empty; text_free() releases it. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/macros.h"

struct text {
    char *bytes; /* NULL until something is added; then always followed by a NUL */
    size_t length;
    size_t capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_add_char(struct text *text, char character);
void text_add_number(struct text *text, int64_t number);
PRINTF_LIKE(2, 3) void text_addf(struct text *text, const char *format, ...);
PRINTF_LIKE(2, 0) void text_vaddf(struct text *text, const char *format, va_list arguments);

/* Never NULL. */
const char *text_string(const struct text *text);

/* Empties the text and keeps its memory. */
void text_clear(struct text *text);
void text_free(struct text *text);
