/*
 * The search's constants, settled by tools/engine/train.sh. Depths are in sixteenths of a
 * ply, and priorities in 64ths of a factor of e.
 */
#pragma once

#include "common/engine/score.h"

/* The depth that a move costs, before any reduction. */
TUNABLE int QUIET_COST = 18;
TUNABLE int DEFENCE_COST = 9;   /* against a three */
TUNABLE int LEAD_BONUS = 4;     /* less, where one move is far ahead of the rest */
TUNABLE int FOUR_BONUS = 0;     /* given back when a four is blocked */
TUNABLE int LEAF_DEFENCE = -19; /* a three is answered while the depth is above this */

/* Added to the network's priorities. */
TUNABLE int KILLER_BONUS = 35;
TUNABLE int HISTORY_BONUS = 90;
TUNABLE int HISTORY_GAIN = 71;
TUNABLE int HISTORY_LOSS = 15;

/* Reductions, for each 256 of priority that a move lags behind the best. */
TUNABLE int QUIET_REDUCTION = 54;
TUNABLE int DEFENCE_REDUCTION = 54;
TUNABLE int DEEP_REDUCTION = 71; /* more, for each 256 of depth */
TUNABLE int RANK_REDUCTION = 26; /* in quarters, for each doubling of the moves tried */
TUNABLE int ROOT_PERCENT = 87;
TUNABLE int PRUNING_SLACK = 20;  /* a move is skipped if its reduction exceeds the depth by more */
TUNABLE int BEHIND_PRUNING = 27; /* less slack, where the estimate is far below alpha */

TUNABLE int MOVE_COUNT_BASE = 19; /* the moves that are tried while all of them lose */
TUNABLE int MOVE_COUNT_PER_PLY = 7;

/* A table entry is not replaced by one that is shallower by more than this. */
TUNABLE int KEEP_DEEPER = 40;

/* How far the estimate must be above beta, or below alpha, to stand for a search. */
TUNABLE int FUTILITY_BASE = 5;
TUNABLE int FUTILITY_PRESSED = 264;
TUNABLE int FUTILITY_PER_PLY = 72;
TUNABLE int RAZOR_BASE = 228;
TUNABLE int RAZOR_PER_PLY = 123;
TUNABLE int TRUST_PERCENT = 64; /* how far a shallower search's score corrects the estimate */
