/* Reading commands and showing positions, for the plain front ends that have no game going on. */
#pragma once

#include "client/model/model.h"
#include "common/wire/line.h"

/*
 * The next line that isn't blank or a comment, within `buffer`; NULL at the end of the input. It
 * reads no further, so plain_run() can take over.
 */
char *prompt_read(char buffer[COMMAND_MAX_BYTES]);

/* Prints the text as a line, unless it is empty, and frees it. */
void prompt_say(struct text *text);

/* Prints the notice, if there is one, and empties it. */
void prompt_say_notice(struct note *notice);

void prompt_show_position(const struct game *game, bool in_words);
