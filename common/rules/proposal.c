#include "common/rules/proposal.h"

#include "common/base/macros.h"

struct point {
    int x;
    int y;
};

/* Takes (x, y) to (xx * x + xy * y, yx * x + yy * y). */
struct isometry {
    int xx, xy, yx, yy;
};

/* The four reflections and the half turn. A quarter turn can't keep two stones of a side. */
static const struct isometry ISOMETRIES[] = {
    {-1, 0, 0, 1}, {1, 0, 0, -1}, {0, 1, 1, 0}, {0, -1, -1, 0}, {-1, 0, 0, -1}};

static struct point transform(const struct isometry *map, int x, int y)
{
    return (struct point){map->xx * x + map->xy * y, map->yx * x + map->yy * y};
}

static bool keeps_stones(const struct board *board, const struct isometry *map, struct point shift)
{
    for (int col = 0; col < board->width; col++) {
        for (int row = 0; row < board->height; row++) {
            enum side stone = board_stone(board, cell_at(col, row));
            struct point to = transform(map, col, row);
            if (stone != SIDE_NONE &&
                board_stone(board, cell_at(to.x + shift.x, to.y + shift.y)) != stone)
                return false;
        }
    }
    return true;
}

bool cells_are_symmetric(const struct board *board, struct cell a, struct cell b)
{
    /* For each way of turning, just one shift takes a to b. It is a symmetry if the stones agree.
     */
    for (const struct isometry *map = ISOMETRIES; map < ISOMETRIES + COUNT_OF(ISOMETRIES); map++) {
        struct point turned = transform(map, a.col, a.row);
        if (keeps_stones(board, map, (struct point){b.col - turned.x, b.row - turned.y}))
            return true;
    }
    return false;
}

bool proposal_has(const struct proposal *proposal, struct cell cell)
{
    for (int i = 0; i < proposal->count; i++)
        if (cell_equal(proposal->cells[i], cell))
            return true;
    return false;
}

struct proposal_check proposal_check_next(const struct proposal *so_far, const struct board *board,
                                          struct cell cell)
{
    if (!board_contains(board, cell))
        return (struct proposal_check){.verdict = PROPOSAL_OFF_BOARD, .cell = cell};
    if (!board_is_free(board, cell))
        return (struct proposal_check){.verdict = PROPOSAL_OCCUPIED, .cell = cell};
    if (proposal_has(so_far, cell))
        return (struct proposal_check){PROPOSAL_REPEATED, cell, cell};
    for (int i = 0; i < so_far->count; i++)
        if (cells_are_symmetric(board, so_far->cells[i], cell))
            return (struct proposal_check){PROPOSAL_SYMMETRIC, cell, so_far->cells[i]};
    return (struct proposal_check){.verdict = PROPOSAL_OK};
}
