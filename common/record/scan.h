/* Small steps through a file's text, which ends in a NUL. */
#pragma once

#include "common/wire/unicode.h"

/* A short piece of the file that is safe to show. */
struct excerpt excerpt_of(const char *start, size_t length);

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_letter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

/* Past spaces and tabs. */
const char *skip_blanks(const char *at);

/* Past line ends too. */
const char *skip_space(const char *at);

/* Whether the text at `at` begins with `prefix`, which is in lower case, in any letter case. */
bool begins_with(const char *at, const char *prefix);

/* Like text_add_safe(), but it keeps newlines, and leaves out carriage returns. */
void text_add_safe_lines(struct text *out, const char *lines);
