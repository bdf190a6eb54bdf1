/* How files and people name a charset. */
#pragma once

#include "common/record/charset_guess.h"

/* The name to convert by. NULL stands for UTF-8. */
const char *charset_meant(const char *name);

/* Whether there is a charset of that name in which a record could be written. */
bool charset_is_usable(const char *charset);

/* Whether a tree opens here whose first property describes a game, and so may have a new CA[]. */
bool starts_sgf_game(const char *at);

/* The name in XML's declaration or in SGF's CA[], from bytes that are not yet decoded. */
bool charset_find_label(const char *bytes, const char *end, bool may_be_sgf,
                        char name[CHARSET_NAME_SIZE]);
