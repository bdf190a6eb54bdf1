#include "common/engine/connect4/book.h"

#include <string.h>

static uint64_t landing_bit(const struct grid *grid, struct bitboard board, int col)
{
    return bitboard_playable(grid, board) & grid_column(grid, col);
}

static uint64_t code_after(const struct grid *grid, const char *columns, int count)
{
    struct bitboard board = {0};
    for (int i = 0; i < count; i++)
        board = bitboard_play(board, landing_bit(grid, board, columns[i] - 'a'));
    return bitboard_code(board);
}

bool book_find(const struct game *game, struct solution *solution)
{
    struct grid grid;
    struct bitboard board;
    if (!variant_is_usual(game->variant) || !bitboard_set(&board, &grid, game))
        return false;
    int stones = board_stone_count(&game->board);
    uint64_t mirrored = bitboard_code(bitboard_mirror(&grid, board));
    for (size_t i = 0; i < BOOK_LINE_COUNT; i++) {
        const char *line = BOOK_LINES[i];
        if (strlen(line) != (size_t)stones + 2)
            continue;
        uint64_t code = code_after(&grid, line, stones);
        if (code != bitboard_code(board) && code != mirrored)
            continue;
        int col = line[stones] - 'a';
        col = code == bitboard_code(board) ? col : grid.width - 1 - col;
        *solution = (struct solution){
            .is_known = true,
            .value = (line[stones + 1] == '+') - (line[stones + 1] == '-'),
            .cell = grid_cell(&grid, landing_bit(&grid, board, col)),
        };
        return true;
    }
    return false;
}
