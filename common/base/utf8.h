/* The few facts of UTF-8 that need no tables. common/wire/unicode.h has what does. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The bytes to skip if the text starts with the mark, as Windows editors save it; or else 0. */
static inline size_t utf8_mark_length(const char *text)
{
    size_t length = strlen(BYTE_ORDER_MARK);
    return strncmp(text, BYTE_ORDER_MARK, length) == 0 ? length : 0;
}

static inline bool utf8_is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* The length of as much of the string as fits in `most` bytes without splitting a character. */
static inline size_t utf8_fitting_length(const char *text, size_t most)
{
    size_t length = strnlen(text, most);
    while (length > 0 && utf8_is_continuation(text[length]))
        length--;
    return length;
}
