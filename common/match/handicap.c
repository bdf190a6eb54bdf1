#include "common/match/handicap.h"

/* A knight's move from the centre: near enough to count, and no two on one line. */
static const struct cell OFFSETS[HANDICAP_MAX] = {{1, 2}, {-1, -2}, {-2, 1}, {2, -1}};

bool handicap_suits(struct variant variant)
{
    return !rule_has_gravity(variant.rule) && variant.width >= HANDICAP_LEAST_SIDE &&
           variant.height >= HANDICAP_LEAST_SIDE;
}

struct cell handicap_cell(const struct board *board, int index)
{
    return cell_step(board_centre(board), OFFSETS[index], 1);
}

void handicap_start(struct game *game, struct variant variant, int stones)
{
    game_start(game, variant);
    struct board board = game->board;
    for (int i = 0; i < stones; i++)
        board_set(&board, handicap_cell(&board, i), SIDE_O);
    game_start_from(game, variant, &board, SIDE_O);
}
