/* Which charset text is in, where nobody says. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define WESTERN "WINDOWS-1252"

enum { CHARSET_NAME_SIZE = 32 };

/* The length of the longest character, or 0 if the bytes are not UTF-8. */
size_t utf8_longest_character(const char *bytes, size_t length);

/* For bytes that are not. It always names one that charset_convert() knows. */
void charset_guess(const char *bytes, size_t length, char name[CHARSET_NAME_SIZE]);
