/* What can be typed in a study: all of the plain front end's input, and the screen's after `:`. */
#pragma once

#include "client/study/study.h"

/* What is left for the front end to do. */
struct study_request {
    enum {
        REQUEST_NOTHING,
        REQUEST_BOARD,
        REQUEST_ANALYSIS,
        REQUEST_REVIEW,
        REQUEST_MISTAKE,
        REQUEST_BEST,
        REQUEST_PLAY_ON,
        REQUEST_HELP,
        REQUEST_QUIT,
    } kind;
    int64_t ms;               /* of an analysis */
    struct game_request play; /* the opponent and the side, for playing on */
};

/* Splits the line in place. Anything wrong with it becomes the study's notice. */
struct study_request study_command_run(struct study *study, char *line);

void study_commands_write_help(struct text *out);
