/* The system's knowledge of charsets: iconv and uchardet. The page has a browser's in its place. */
#pragma once

#include <stdbool.h>

#include "common/base/text.h"

/*
 * Appends UTF-8, with U+FFFD for what is broken. The bytes don't end inside a character, and the
 * charset is never UTF-16 or UTF-32. False if there is none of that name.
 */
bool charset_convert(const char *name, const char *bytes, size_t length, struct text *out);

/* Appends the name of the charset that the bytes seem to be in, or nothing. */
void charset_detect(const char *bytes, size_t length, struct text *name);
