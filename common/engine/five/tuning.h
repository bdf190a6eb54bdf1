/*
 * The search's constants, settled by tests/bench/engine/train.sh. Depths are in sixteenths of a
 * ply, and promises in 64ths of a factor of e.
 */
#pragma once

#include "common/engine/score.h"

/* The depth that a move costs, before any reduction. */
TUNABLE int QUIET_COST = 16;
TUNABLE int DEFENCE_COST = 9;   /* against a three */
TUNABLE int LEAD_BONUS = 4;     /* less, where one move is far ahead of the rest */
TUNABLE int FOUR_BONUS = -5;    /* given back when a four is blocked */
TUNABLE int LEAF_DEFENCE = -17; /* a three is answered while the depth is above this */

/* Added to the network's promises. */
TUNABLE int KILLER_BONUS = 49;
TUNABLE int HISTORY_BONUS = 86;
TUNABLE int HISTORY_GAIN = 33;
TUNABLE int HISTORY_LOSS = 14;

/* Reductions, for each 256 of promise that a move lags behind the best. */
TUNABLE int QUIET_REDUCTION = 60;
TUNABLE int DEFENCE_REDUCTION = 42;
TUNABLE int DEEP_REDUCTION = 46; /* more, for each 256 of depth */
TUNABLE int RANK_REDUCTION = 23; /* in quarters, for each doubling of the moves tried */
TUNABLE int ROOT_PERCENT = 93;
TUNABLE int PRUNING_SLACK = 21;  /* a move is skipped if its reduction exceeds the depth by more */
TUNABLE int BEHIND_PRUNING = 20; /* less slack, where the estimate is far below alpha */

TUNABLE int PATIENCE_BASE = 20; /* the moves that are tried while all of them lose */
TUNABLE int PATIENCE_PER_PLY = 6;
TUNABLE int KEEP_DEEPER =
    40; /* a finding is not replaced by one that is shallower by more than this */

/* How far the estimate must be above beta, or below alpha, to stand for a search. */
TUNABLE int FUTILITY_BASE = 6;
TUNABLE int FUTILITY_PRESSED = 185;
TUNABLE int FUTILITY_PER_PLY = 98;
TUNABLE int RAZOR_BASE = 200;
TUNABLE int RAZOR_PER_PLY = 117;
TUNABLE int TRUST_PERCENT = 53; /* how far a shallower search's score corrects the estimate */
