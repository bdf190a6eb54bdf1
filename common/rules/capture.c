#include "common/rules/capture.h"

enum { WAY_COUNT = 2 * DIRECTION_COUNT, PAIR_REACH = 2 };

static struct cell along(struct cell from, int way, int steps)
{
    return cell_step(from, DIRECTIONS[way / 2], way % 2 ? -steps : steps);
}

uint8_t capture_ways(const struct board *board, struct cell cell, enum side side)
{
    uint8_t ways = 0;
    for (int way = 0; way < WAY_COUNT; way++)
        if (board_stone(board, along(cell, way, 1)) == side_other(side) &&
            board_stone(board, along(cell, way, 2)) == side_other(side) &&
            board_stone(board, along(cell, way, 3)) == side)
            ways |= (uint8_t)(1U << way);
    return ways;
}

void capture_cells(struct cell cell, uint8_t ways, struct cell_list *cells)
{
    struct board taken = {.width = BOARD_MAX, .height = BOARD_MAX};
    for (int way = 0; way < WAY_COUNT; way++)
        for (int steps = 1; ways >> way & 1 && steps <= PAIR_REACH; steps++)
            board_set(&taken, along(cell, way, steps), SIDE_O);
    board_list_stones(&taken, SIDE_O, cells);
}
