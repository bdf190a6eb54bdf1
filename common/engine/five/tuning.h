/*
 * The search's constants, settled by self-play. Depths are in sixteenths of a ply, and promises in
 * 64ths of a factor of e.
 */
#pragma once

enum {
    /* The depth that a move costs, before any reduction. */
    QUIET_COST = 16,
    DEFENCE_COST = 8, /* against a three */
    LEAD_BONUS = 3,   /* less, where one move is far ahead of the rest */
    FOUR_BONUS = 0,   /* given back when a four is blocked */
    LEAF_DEFENCE = 0, /* a three is answered while the depth is above this */

    /* Added to the network's promises. */
    KILLER_BONUS = 64,
    HISTORY_BONUS = 64,
    HISTORY_GAIN = 64,
    HISTORY_LOSS = 16,

    /* Reductions, for each 256 of promise that a move lags behind the best. */
    QUIET_REDUCTION = 44,
    DEFENCE_REDUCTION = 44,
    DEEP_REDUCTION = 20, /* more, for each 256 of depth */
    RANK_REDUCTION = 8,  /* in quarters, for each doubling of the moves tried */
    PV_PERCENT = 85,
    ROOT_PERCENT = 75,
    PRUNING_SLACK = 12, /* a move is skipped if its reduction exceeds the depth by more */
    BEHIND_PRUNING = 0, /* less slack, where the estimate is far below alpha */

    /* How far the estimate must be above beta, or below alpha, to stand for a search. */
    FUTILITY_BASE = 20,
    FUTILITY_PRESSED = 40,
    FUTILITY_PER_PLY = 70,
    RAZOR_BASE = 200,
    RAZOR_PER_PLY = 150,
    TRUST_PERCENT = 50, /* how far a shallower search's score corrects the estimate */
};
