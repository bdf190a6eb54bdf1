/* The list of a file's games, from which any can be opened. */
#pragma once

#include "client/saved/record_reading.h"
#include "client/ui/study_screen.h"
#include "client/ui/widgets.h"

/* The file must have been opened with READ_AGAIN. */
void collection_screen_run(struct event_base *base, const struct game_file *file,
                           const struct study_options *options);

/* Shows what the reader assumed or left out, if anything. */
void dialog_tell_notes(struct backdrop backdrop, const struct record *record);
