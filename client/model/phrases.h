/* Games and their events in words, for the screen and for the plain client alike. */
#pragma once

#include "client/model/request.h"
#include "common/base/text.h"
#include "common/words/describe.h"

/* Copies someone else's text, made safe, and cut between characters if it doesn't fit. */
void copy_safely(char *into, size_t size, const char *string);

/* "gomoku, 5+3, as x, in room club" */
void describe_request(struct text *out, const struct game_request *request);
