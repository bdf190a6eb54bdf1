/* Small steps through a file's text, which ends in a NUL. */
#pragma once

#include "common/wire/unicode.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* A short piece of the file that is safe to show. It stops at anything that isn't text. */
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

/* The start of the next line, or the NUL. */
const char *skip_line(const char *at);

const char *skip_letters(const char *at);

/* Past `prefix`, as begins_with() finds it; or NULL. */
const char *skip_prefix(const char *at, const char *prefix);

/* Whether the text at `at` begins with `prefix`, which is in lower case, in any letter case. */
bool begins_with(const char *at, const char *prefix);

/* Where `wanted` first is, in any letter case, wholly before `end`; or NULL. */
const char *find_before(const char *at, const char *end, const char *wanted);

/* Like text_add_safe(), but it keeps newlines, and leaves out carriage returns. */
void text_add_safe_lines(struct text *out, const char *lines);
