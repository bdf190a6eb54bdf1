/* Stepping through a game, trying other moves, and the engine's opinion if it is wanted. */
#pragma once

#include <event2/event.h>

#include "client/model/model.h"
#include "common/record/tree.h"

struct study_options {
    bool analyses;
    bool starts_at_end;
    const struct model
        *live; /* may be NULL; the screen closes as soon as a new game starts there */
};

/* Changes the tree. Offers to save it then, or with nobody to ask saves it in the data folder. */
void study_screen_run(struct event_base *base, struct game_tree *tree,
                      const struct study_options *options);

/* The same, for a game that has no variations yet. */
void study_screen_run_record(struct event_base *base, const struct record *record,
                             const struct study_options *options);
