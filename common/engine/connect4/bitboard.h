/*
 * Connect Four in 64 bits. Cells are numbered up each column in turn, with one spare bit above a
 * column, so that a shift moves every stone one step and no line wraps round the board.
 */
#pragma once

#include "common/rules/game.h"

/* The size of the board, as masks. */
struct grid {
    int width;
    int height;
    uint64_t bottom;
    uint64_t cells;
    uint64_t paired_tops; /* the top row, and every second row below it */
};

struct bitboard {
    uint64_t own; /* the stones of the side to move */
    uint64_t taken;
    int free_count;
};

/* False unless the game is four in a row on a board that fits, with no stone in the air. */
bool bitboard_set(struct bitboard *board, struct grid *grid, const struct game *game);

/* The board as seen from behind. */
struct bitboard bitboard_mirror(const struct grid *grid, struct bitboard board);

static inline uint64_t grid_column(const struct grid *grid, int col)
{
    return ((UINT64_C(1) << grid->height) - 1) << col * (grid->height + 1);
}

/* Of a mask with one bit. */
static inline struct cell grid_cell(const struct grid *grid, uint64_t bit)
{
    int index = __builtin_ctzll(bit);
    return cell_at(index / (grid->height + 1), index % (grid->height + 1));
}

/* In each column, the cells above the lowest of `marks`. */
static inline uint64_t grid_above(const struct grid *grid, uint64_t marks)
{
    return (((grid->bottom << grid->height) - marks) ^ marks) & grid->cells;
}

static inline uint64_t completing_along(uint64_t stones, int step)
{
    uint64_t two_behind = stones << step & stones << 2 * step;
    uint64_t two_ahead = stones >> step & stones >> 2 * step;
    return (two_behind & (stones << 3 * step | stones >> step)) |
           (two_ahead & (stones >> 3 * step | stones << step));
}

/* The cells that would make four with these stones. Only one on top can finish a column's. */
static inline uint64_t grid_completing(const struct grid *grid, uint64_t stones)
{
    return ((stones << 1 & stones << 2 & stones << 3) | completing_along(stones, grid->height) |
            completing_along(stones, grid->height + 1) |
            completing_along(stones, grid->height + 2)) &
           grid->cells;
}

static inline uint64_t fours_along(uint64_t stones, int step)
{
    uint64_t pairs = stones & stones >> step;
    return pairs & pairs >> 2 * step;
}

static inline bool grid_has_four(const struct grid *grid, uint64_t stones)
{
    return (fours_along(stones, 1) | fours_along(stones, grid->height) |
            fours_along(stones, grid->height + 1) | fours_along(stones, grid->height + 2)) != 0;
}

/* The lowest free cell of each column. */
static inline uint64_t bitboard_playable(const struct grid *grid, struct bitboard board)
{
    return (board.taken + grid->bottom) & grid->cells;
}

static inline struct bitboard bitboard_play(struct bitboard board, uint64_t move)
{
    return (struct bitboard){board.own ^ board.taken, board.taken | move, board.free_count - 1};
}

/* No two positions on one grid share it. */
static inline uint64_t bitboard_code(struct bitboard board)
{
    return board.own + board.taken;
}
