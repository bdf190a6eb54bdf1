/* Settles a transcript's rule, board and opening, and plays its main line. */
#pragma once

#include "common/record/main_line.h"

/*
 * Fills in the record's game and result, or says which move is illegal and why. The trial comes
 * with `keeps_set_up`, and is left as the one that was believed.
 */
bool transcript_replay(struct transcript *transcript, struct trial *trial);

/* The side of the smallest board that people play on which has room; 15 if none has. */
int usual_size_for(int needed);
