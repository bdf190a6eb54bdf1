/* From a file's bytes, however they were saved, to one kind of text. */
#pragma once

#include "common/record/record.h"

/* Gives UTF-8 with LF line ends, no byte-order mark and no NUL. Guesses are noted in `record`. */
bool encoding_decode(const char *bytes, size_t length, struct text *out, struct record *record,
                     struct problem *problem);
