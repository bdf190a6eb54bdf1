#include "common/rules/board.h"

const struct cell DIRECTIONS[DIRECTION_COUNT] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

void board_set(struct board *board, struct cell cell, enum side side)
{
    uint32_t bit = UINT32_C(1) << cell.col;
    board->stones[SIDE_O][cell.row] &= ~bit;
    board->stones[SIDE_X][cell.row] &= ~bit;
    if (side != SIDE_NONE)
        board->stones[side][cell.row] |= bit;
}

int board_stone_count(const struct board *board)
{
    int count = 0;
    for (int row = 0; row < board->height; row++)
        count += __builtin_popcount(board->stones[SIDE_O][row] | board->stones[SIDE_X][row]);
    return count;
}

bool board_is_full(const struct board *board)
{
    uint32_t whole_row = (UINT32_C(1) << board->width) - 1;
    for (int row = 0; row < board->height; row++)
        if ((board->stones[SIDE_O][row] | board->stones[SIDE_X][row]) != whole_row)
            return false;
    return true;
}

struct cell board_centre(const struct board *board)
{
    return cell_at(board->width / 2, (board->height - 1) / 2);
}

struct run board_run(const struct board *board, struct cell cell, struct cell direction,
                     enum side side)
{
    struct run run = {.first = cell, .direction = direction, .length = 1};
    while (board_stone(board, run_before(run)) == side) {
        run.first = run_before(run);
        run.length++;
    }
    while (board_stone(board, run_after(run)) == side)
        run.length++;
    return run;
}

void board_list_stones(const struct board *board, enum side side, struct cell_list *cells)
{
    cells->count = 0;
    for (int col = 0; col < board->width; col++)
        for (int row = 0; row < board->height; row++)
            if (board_stone(board, cell_at(col, row)) == side)
                cells->cells[cells->count++] = cell_at(col, row);
}

bool cell_list_has(const struct cell_list *list, struct cell cell)
{
    for (int i = 0; i < list->count; i++)
        if (cell_equal(list->cells[i], cell))
            return true;
    return false;
}
