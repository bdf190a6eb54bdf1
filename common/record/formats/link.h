/* A list of moves at the end of a link, as analysis boards share a position. */
#pragma once

#include "common/record/transcript.h"

/* Where the link starts, if the text has one and no other moves; or NULL. */
const char *link_find(const char *text);

/* The second line, if it and the first each start with a link; or NULL. */
const char *link_next(const char *text);

bool link_read(struct transcript *transcript, const char *link);
