#include "common/engine/connect4/bitboard.h"

enum { FOUR = 4, BITS = 64 };

bool bitboard_set(struct bitboard *board, struct grid *grid, const struct game *game)
{
    int width = game->board.width;
    int height = game->board.height;
    if (game->variant.k != FOUR || width < FOUR || width * (height + 1) > BITS)
        return false;

    *grid = (struct grid){.width = width, .height = height};
    *board = (struct bitboard){0};
    for (int col = 0; col < width; col++) {
        for (int row = 0; row < height; row++) {
            uint64_t bit = UINT64_C(1) << (col * (height + 1) + row);
            enum side stone = board_stone(&game->board, cell_at(col, row));
            grid->cells |= bit;
            grid->bottom |= row == 0 ? bit : 0;
            grid->paired_tops |= (height - row) % 2 == 1 ? bit : 0;
            board->own |= stone == game_next_stone(game) ? bit : 0;
            board->taken |= stone != SIDE_NONE ? bit : 0;
            board->free_count += stone == SIDE_NONE;
        }
    }
    return ((board->taken + grid->bottom) & board->taken) == 0;
}

struct bitboard bitboard_mirror(const struct grid *grid, struct bitboard board)
{
    struct bitboard mirror = {.free_count = board.free_count};
    int stride = grid->height + 1;
    uint64_t column = grid_column(grid, 0);
    for (int col = 0; col < grid->width; col++) {
        mirror.own = mirror.own << stride | (board.own >> col * stride & column);
        mirror.taken = mirror.taken << stride | (board.taken >> col * stride & column);
    }
    return mirror;
}
