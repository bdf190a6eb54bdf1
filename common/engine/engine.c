#include "common/engine/engine.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/random.h"

struct engine {
    struct random random;
};

struct engine *engine_new(size_t memory_bytes)
{
    (void)memory_bytes;
    return xcalloc(1, sizeof(struct engine));
}

void engine_free(struct engine *engine)
{
    free(engine);
}

void engine_forget(struct engine *engine)
{
    engine->random.state = 0;
}

/* Every k cells in a row through `cell` that `side` could still fill, weighted by its stones. */
static int promise(const struct game *game, struct cell cell, enum side side)
{
    int k = game->variant.k;
    int total = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        for (int start = 1 - k; start <= 0; start++) {
            int missing = k;
            bool open = true;
            for (int step = start; open && step < start + k; step++) {
                struct cell other = cell_step(cell, DIRECTIONS[i], step);
                enum side stone = board_stone(&game->board, other);
                open = board_contains(&game->board, other) && stone != side_other(side);
                missing -= stone == side;
            }
            if (open)
                total += missing > 5 ? 4 : 4 << 2 * (5 - missing);
        }
    }
    return total + (game_wins_at(game, cell, side) ? 1 << 20 : 0);
}

struct engine_decision engine_decide(struct engine *engine, const struct engine_request *request)
{
    const struct game *game = request->game;
    const struct opening *opening = request->opening ? request->opening : &OPENINGS[0];
    enum side side = game_next_stone(game);
    struct engine_decision decision = {.depth = 1};
    if (opening_duty(opening, game->variant.rule, request->choices, game->move_count).may_choose) {
        decision.is_choice = true;
        decision.choice = side == SIDE_O ? CHOICE_O : CHOICE_X;
        return decision;
    }

    engine->random.state = request->seed;
    int best = -1;
    for (int i = 0; i < game->board.width * game->board.height; i++) {
        struct cell cell = cell_at(i % game->board.width, i / game->board.width);
        if (game_check(game, cell) != MOVE_OK || !opening_allows(opening, game, cell))
            continue;
        int value = 5 * promise(game, cell, side) + 3 * promise(game, cell, side_other(side)) +
                    random_below(&engine->random, 8);
        decision.nodes++;
        if (value > best) {
            best = value;
            decision.cell = cell;
        }
    }
    decision.forced_plies = game_wins_at(game, decision.cell, side);
    decision.score = decision.forced_plies ? ENGINE_MAX_ESTIMATE + 1 : 0;
    return decision;
}
