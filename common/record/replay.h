/* Settles a transcript's rule and board, and plays its moves. */
#pragma once

#include "common/record/transcript.h"

/* Fills in the record's game and result, or says which move is illegal and why. */
bool transcript_replay(struct transcript *transcript);
