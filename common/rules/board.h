/* Sides, cells and the grid of stones. Nothing here knows a rule. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { BOARD_MIN = 3, BOARD_MAX = 26, BOARD_MAX_CELLS = BOARD_MAX * BOARD_MAX };

/* In Pente, eight captured pairs may free their cells again before the game ends. */
enum { GAME_MAX_MOVES = BOARD_MAX_CELLS + 16 };

/* `o` moves first, and is black in the stone games. */
enum side { SIDE_O, SIDE_X, SIDE_NONE };

/* Counted from 0, with a1 = {0, 0} at the bottom left. */
struct cell {
    int8_t col;
    int8_t row;
};

/* As a row: wherever a stone that is dropped into the column lands. See game_landing(). */
enum { ROW_LOWEST_FREE = INT8_MIN };

struct cell_list {
    int count;
    struct cell cells[GAME_MAX_MOVES];
};

/* A bit for each column in a word for each row: a server holds thousands of these. */
struct board {
    uint8_t width;
    uint8_t height;
    uint32_t stones[2][BOARD_MAX];
};

/* Across, up and the two diagonals, each pointing away from a1's corner or column. */
enum { DIRECTION_COUNT = 4 };
extern const struct cell DIRECTIONS[DIRECTION_COUNT];

static inline enum side side_other(enum side side)
{
    return side == SIDE_O ? SIDE_X : SIDE_O;
}

static inline struct cell cell_at(int col, int row)
{
    return (struct cell){(int8_t)col, (int8_t)row};
}

static inline bool cell_equal(struct cell a, struct cell b)
{
    return a.col == b.col && a.row == b.row;
}

static inline struct cell cell_step(struct cell from, struct cell direction, int steps)
{
    return cell_at(from.col + steps * direction.col, from.row + steps * direction.row);
}

static inline bool board_contains(const struct board *board, struct cell cell)
{
    return cell.col >= 0 && cell.col < board->width && cell.row >= 0 && cell.row < board->height;
}

/* SIDE_NONE for an empty cell, and for one off the board. */
static inline enum side board_stone(const struct board *board, struct cell cell)
{
    if (!board_contains(board, cell))
        return SIDE_NONE;
    if (board->stones[SIDE_O][cell.row] >> cell.col & 1)
        return SIDE_O;
    return board->stones[SIDE_X][cell.row] >> cell.col & 1 ? SIDE_X : SIDE_NONE;
}

static inline bool board_is_free(const struct board *board, struct cell cell)
{
    return board_contains(board, cell) && board_stone(board, cell) == SIDE_NONE;
}

/* The cell must be on the board. SIDE_NONE empties it. */
void board_set(struct board *board, struct cell cell, enum side side);

int board_stone_count(const struct board *board);
bool board_is_full(const struct board *board);

/* Where the openings start; on an even board, right of and below the middle, as in Gomocup. */
struct cell board_centre(const struct board *board);

/* An unbroken row of one side's stones. */
struct run {
    struct cell first;
    struct cell direction;
    int length;
};

/* The run that a stone of `side` on `cell` belongs to, whether or not it is there yet. */
struct run board_run(const struct board *board, struct cell cell, struct cell direction,
                     enum side side);

static inline struct cell run_before(struct run run)
{
    return cell_step(run.first, run.direction, -1);
}

static inline struct cell run_after(struct run run)
{
    return cell_step(run.first, run.direction, run.length);
}

/* By column and then by row. */
void board_list_stones(const struct board *board, enum side side, struct cell_list *cells);

bool cell_list_has(const struct cell_list *list, struct cell cell);
