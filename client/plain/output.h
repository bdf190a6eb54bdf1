/* What the plain client prints of the model, on standard output. */
#pragma once

#include "client/session/session.h"

struct plain_output {
    const struct session *session;
    bool to_person;
    bool rings;
    bool in_words; /* the board is drawn only on request */

    /* How far it has followed the model. */
    const char *told_guide;
    int64_t shown_turn;
    int64_t heard_bells;
    bool told_of_waiting;
};

/* For session_listen(), with the output as its context. */
void plain_output_note(void *context, const struct note *note);

/* What has changed with no note: the wait for an opponent, the turn and the bell. */
void plain_output_changes(struct plain_output *output);

/* The answers to `board`, `stones` and `time`. */
void plain_output_position(struct plain_output *output, bool with_drawing);
void plain_output_clocks(const struct plain_output *output);
