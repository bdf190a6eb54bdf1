/* Numbers as people type them: digits only, with no sign, exponent or locale. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/text.h"

/* Reads the digits at *cursor and moves past them. Fails if there are none, or they exceed max. */
bool number_scan(const char **cursor, int64_t max, int64_t *value);

/* The whole string must be a number from min to max. */
bool number_parse(const char *string, int64_t min, int64_t max, int64_t *value);

/* Reads "2", "2.5" or ".5" times `unit`, rounded: with a unit of 1000, seconds become ms. */
bool decimal_scan(const char **cursor, int64_t unit, int64_t max, int64_t *value);
bool decimal_parse(const char *string, int64_t unit, int64_t max, int64_t *value);

/* Writes the shortest decimal that decimal_parse() reads back as `value`. */
void decimal_write(struct text *out, int64_t value, int64_t unit);

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}
