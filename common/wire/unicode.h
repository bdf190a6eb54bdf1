/* Keeping other people's text from being anything but text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/text.h"

enum text_fault { TEXT_CLEAN, TEXT_NOT_UTF8, TEXT_HAS_CONTROL };

/* Tabs pass; NUL and every other control character don't. */
enum text_fault unicode_check(const char *bytes, size_t length);

/*
 * Adds the bytes as UTF-8 that is safe in a line, a log or a terminal. A tab becomes a space.
 * Broken bytes, controls, line separators and changes of writing direction become U+FFFD.
 */
void text_add_safe(struct text *out, const char *bytes, size_t length);

/* Copies a string, made safe, and cut between characters if it doesn't fit. They may overlap. */
void copy_safely(char *into, size_t size, const char *string);

/* A word made safe and cut short, for quoting in a message: `excerpt(word).text`. */
struct excerpt {
    char text[48];
};

struct excerpt excerpt(const char *word);
