/*
 * The search's constants, settled by self-play. Depths are in sixteenths of a ply, and promises in
 * 64ths of a factor of e.
 */
#pragma once

enum {
    /* The depth that a move costs, before any reduction. */
    QUIET_COST = 17,
    DEFENCE_COST = 13, /* against a three */
    LEAD_BONUS = 6,   /* less, where one move is far ahead of the rest */
    FOUR_BONUS = -2,   /* given back when a four is blocked */
    LEAF_DEFENCE = -11, /* a three is answered while the depth is above this */

    /* Added to the network's promises. */
    KILLER_BONUS = 60,
    HISTORY_BONUS = 106,
    HISTORY_GAIN = 30,
    HISTORY_LOSS = 11,

    /* Reductions, for each 256 of promise that a move lags behind the best. */
    QUIET_REDUCTION = 61,
    DEFENCE_REDUCTION = 48,
    DEEP_REDUCTION = 44, /* more, for each 256 of depth */
    RANK_REDUCTION = 21,  /* in quarters, for each doubling of the moves tried */
    ROOT_PERCENT = 83,
    PRUNING_SLACK = 20, /* a move is skipped if its reduction exceeds the depth by more */
    BEHIND_PRUNING = 13, /* less slack, where the estimate is far below alpha */

    /* How far the estimate must be above beta, or below alpha, to stand for a search. */
    FUTILITY_BASE = 3,
    FUTILITY_PRESSED = 156,
    FUTILITY_PER_PLY = 98,
    RAZOR_BASE = 170,
    RAZOR_PER_PLY = 72,
    TRUST_PERCENT = 63, /* how far a shallower search's score corrects the estimate */
};
