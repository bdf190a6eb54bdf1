/* The file that selfplay writes and tune reads: a line for each position that was searched. */
#pragma once

#include <stdio.h>

#include "common/rules/game.h"

struct sample {
    struct game game;
    struct cell best;
    int score;   /* for the mover */
    int outcome; /* 1, 0 or -1 as the mover went on to win, draw or lose; or OUTCOME_UNKNOWN */
};

enum { OUTCOME_UNKNOWN = 2 };

void samples_write_header(FILE *file);
void sample_write(FILE *file, const struct sample *sample);

/* Exits unless the file is there and of this version. */
FILE *samples_open(const char *path);

/* False at the end, which may be a line that was cut short. Exits on any other bad line. */
bool sample_read(FILE *file, struct sample *sample);
