/* A list of moves at the end of a link, as analysis boards share a position. */
#pragma once

#include "common/record/transcript.h"

/* Where the link starts, if the text ends in one and has no moves before it; or NULL. */
const char *link_find(const char *text);

bool link_read(struct transcript *transcript, const char *link);
