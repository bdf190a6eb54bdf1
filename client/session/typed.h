/* The commands that a player types: all of the plain client's, and the screen's after `:`. */
#pragma once

#include "client/session/session.h"

/* What is left for the caller to do. */
enum typed_outcome {
    TYPED_DONE,
    TYPED_MOVE,
    TYPED_BOARD,
    TYPED_BOARD_ON,
    TYPED_BOARD_OFF,
    TYPED_STONES,
    TYPED_TIME,
    TYPED_HELP,
    TYPED_QUIT
};

/* Splits the line in place. Anything wrong with it becomes a note. */
enum typed_outcome typed_run(struct session *session, char *line);

/* What a script's command has to wait for. */
enum typed_timing { TIMING_ANY, TIMING_GAME, TIMING_TURN, TIMING_END };

enum typed_timing typed_timing(const char *first_word);

/* One line for each command that this session has. */
void typed_write_help(struct text *out, const struct session *session);
