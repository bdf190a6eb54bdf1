/* Players' names. */
#pragma once

#include <stdbool.h>

#include "common/match/match.h"
#include "common/match/refusal.h"

enum { NAME_MAX_LETTERS = 20 };

#define COMPUTER_NAME "computer"
#define GUEST_PREFIX "guest"

/* Checks a name, and writes it in its composed form (NFC). */
bool name_parse(const char *word, char name[NAME_SIZE], struct refusal *refusal);

/* The same string for every case and Unicode form of a valid name. The caller frees it. */
char *name_key(const char *name);

/* Whether two valid names have the same key. */
bool names_equal(const char *a, const char *b);

/* Whether this is the key of "computer" or of "guestN", which only the server gives out. */
bool name_key_is_reserved(const char *key);
