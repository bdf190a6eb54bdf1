/*
 * The search's constants, settled by tools/engine/train.sh. Depths are in sixteenths of a
 * ply, and priorities in 64ths of a factor of e. Arrays are by enum danger: none, fours, a three.
 */
#pragma once

#include "common/engine/score.h"

/* The depth that a move costs, before any reduction. */
TUNABLE int COST[] = {19, 15, 8};
TUNABLE int LEAD_BONUS = 7;              /* less, where one move is far ahead of the rest */
TUNABLE int LEAF_DEPTH[] = {3, -1, -20}; /* moves are tried while the depth is above this */

/* A node with no move in the table loses this share of its depth beyond the first. */
TUNABLE int UNGUIDED_FROM = 48;
TUNABLE int UNGUIDED_PERCENT = 15;

/* Added to the network's priorities. */
TUNABLE int KILLER_BONUS = 42;
TUNABLE int ANSWER_BONUS = 80;
TUNABLE int HISTORY_BONUS = 85;
TUNABLE int HISTORY_GAIN = 71;
TUNABLE int HISTORY_LOSS = 15;

/* Reductions, for each 256 of priority that a move lags behind the best. */
TUNABLE int REDUCTION[] = {58, 53, 45};
TUNABLE int DEEP_REDUCTION = 65; /* more, for each 256 of depth */
TUNABLE int BEHIND_PERCENT = 28; /* more where the estimate is far below alpha, less if above */
TUNABLE int RANK_REDUCTION = 43; /* in quarters, for each doubling of the moves tried */
TUNABLE int PRUNING_SLACK = 28;  /* a move is skipped if its reduction exceeds the depth by more */
TUNABLE int BEHIND_PRUNING = 29; /* less slack, where the estimate is far below alpha */

/* The share of that reduction that applies. */
TUNABLE int MAIN_LINE_PERCENT = 70;
TUNABLE int THREE_PERCENT = 56; /* to a move that makes one */
TUNABLE int FOUR_PERCENT = 105;
TUNABLE int ROOT_PERCENT = 62;
TUNABLE int ROOT_GROWTH = 3;      /* percent more, for each ply of depth */
TUNABLE int REFUTED_PERCENT = 32; /* of the lag, forgiven once the moves ahead have lost */

TUNABLE int MOVE_COUNT_BASE = 22; /* the moves that are tried while all of them lose */
TUNABLE int MOVE_COUNT_PER_PLY = 7;

/* A table entry is not replaced by one that is shallower by more than this. */
TUNABLE int KEEP_DEEPER = 40;

/* The share of the network's recent errors that corrects it, by each of the last two moves. */
TUNABLE int CORRECTION_PERCENT[] = {55, 18};
TUNABLE int CORRECTION_PACE = 10;

/* How far the estimate must be above beta, or below alpha, to stand for a search. */
TUNABLE int FUTILITY_BASE[] = {0, 140, 240};
TUNABLE int FUTILITY_PER_PLY = 72;
TUNABLE int RAZOR_BASE = 190;
TUNABLE int RAZOR_PER_PLY = 215;
TUNABLE int TRUST_PERCENT = 58;  /* how far a shallower search's score corrects the estimate */
TUNABLE int CAUTION_PERCENT = 5; /* of an estimate's lead over beta, which is not passed up */
