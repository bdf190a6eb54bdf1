/* Which cells may be proposed together for renju's fifth stone. */
#pragma once

#include "common/rules/act.h"

/*
 * Whether a reflection or a half turn takes one cell to the other, and every stone to one of its
 * own side. The axis or centre is that of the stones, and the board's edges play no part.
 */
bool cells_are_symmetric(const struct board *board, struct cell a, struct cell b);

enum proposal_verdict {
    PROPOSAL_OK,
    PROPOSAL_NOT_NOW,
    PROPOSAL_WRONG_COUNT,
    PROPOSAL_OFF_BOARD,
    PROPOSAL_OCCUPIED,
    PROPOSAL_REPEATED,
    PROPOSAL_SYMMETRIC,
};

struct proposal_check {
    enum proposal_verdict verdict;
    struct cell cell; /* the one at fault */
    struct cell twin; /* the earlier one to which it is symmetric */
};

/* Whether the cell may join those that are proposed so far. */
struct proposal_check proposal_check_next(const struct proposal *so_far, const struct board *board,
                                          struct cell cell);

bool proposal_has(const struct proposal *proposal, struct cell cell);
