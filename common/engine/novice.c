#include "common/engine/novice.h"

enum { BLOCKING_A_WIN = 1 << 24, FARTHEST_MISSING = 5, CAPTURE_APPEAL = 4 };

/* The stones that `side` lacks in the k cells from `first` on; over k if it can't have them. */
static int count_missing(const struct game *game, struct cell first, struct cell direction,
                         enum side side)
{
    int k = game->variant.k;
    int missing = k;
    for (int step = 0; step < k; step++) {
        struct cell cell = cell_step(first, direction, step);
        enum side stone = board_stone(&game->board, cell);
        if (!board_contains(&game->board, cell) || stone == side_other(side))
            return k + 1;
        missing -= stone == side;
    }
    return missing;
}

/* Sums the rows through the cell that `side` could still fill; a stone multiplies by `growth`. */
static int appeal_for(const struct game *game, struct cell cell, enum side side, int growth)
{
    int k = game->variant.k;
    int total = pairs_captured_at(game, cell, side) * CAPTURE_APPEAL * growth * growth * growth;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        for (int start = 1 - k; start <= 0; start++) {
            int missing =
                count_missing(game, cell_step(cell, DIRECTIONS[i], start), DIRECTIONS[i], side);
            if (missing > k)
                continue;
            int appeal = 1 + k - missing;
            for (int near = max_int(missing, 2); near < FARTHEST_MISSING; near++)
                appeal *= growth;
            total += missing <= game->variant.rule->stones_per_turn ? appeal * growth : appeal;
        }
    }
    return total;
}

static bool lets_enemy_win_above(const struct game *game, struct cell cell, enum side enemy)
{
    struct cell above = cell_at(cell.col, cell.row + 1);
    if (!rule_has_gravity(game->variant.rule) || !board_is_free(&game->board, above))
        return false;
    return game_wins_at(game, above, enemy);
}

struct engine_decision novice_decide(const struct search_params *params, int noise_percent,
                                     bool sees_threes)
{
    const struct game *game = params->game;
    enum side mover = game_next_stone(game);
    int growth = sees_threes ? 5 : 2;
    struct random random = {params->seed};
    struct engine_decision decision = {.depth = 1};
    int64_t best = -1;
    for (int i = 0; i < game->board.width * game->board.height; i++) {
        struct cell cell = cell_at(i % game->board.width, i / game->board.width);
        if (game_check(game, cell) != MOVE_OK)
            continue;
        int64_t appeal = 5 * appeal_for(game, cell, mover, growth) +
                         4 * appeal_for(game, cell, side_other(mover), growth) + 1;
        if (sees_threes && lets_enemy_win_above(game, cell, side_other(mover)))
            appeal = 0;
        if (stone_wins(game, cell, side_other(mover)))
            appeal += BLOCKING_A_WIN;
        appeal *= 10000 - random_below(&random, 100 * noise_percent);
        params->limit->nodes++;
        if (appeal > best) {
            best = appeal;
            decision.cell = cell;
        }
    }
    return decision;
}
