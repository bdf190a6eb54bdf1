/* What one search has found out so far: which moves do well, and where the network misjudges. */
#pragma once

#include "common/engine/five/position.h"

/* Each array is by the mover first. Those by a past move have a slot for NO_MOVE at 0. */
struct experience {
    int16_t history[2][INDEX_COUNT];       /* how well each move has done elsewhere */
    int16_t answers[2][INDEX_COUNT + 1];   /* the move that last refuted each move */
    int16_t errors[2][2][INDEX_COUNT + 1]; /* of the estimates, after each of the last two moves */
    int16_t killers[MAX_PLY];              /* the move that last refuted a sibling */
};

void experience_clear(struct experience *experience);

/* Raises the priorities of the moves that have done well. */
void experience_rate_moves(const struct experience *experience, const struct position *position,
                           const struct index_list *moves, int *priorities);

/* What to add to the network's estimate, for a mover who faces these moves, the last one first. */
int experience_correction(const struct experience *experience, enum side mover, int last,
                          int before_last);

void experience_note_trial(struct experience *experience, enum side mover, int move, int depth,
                           bool was_best);
void experience_note_cutoff(struct experience *experience, const struct position *position,
                            int move);
void experience_note_error(struct experience *experience, const struct position *position,
                           int depth, int error);
