/* In place of common/engine/engine.c: the first legal cell, at once. */
#include "common/engine/engine.h"

#include <stdlib.h>

#include "common/base/alloc.h"

struct engine {
    char unused;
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

struct engine_decision engine_decide(struct engine *engine, const struct engine_request *request)
{
    (void)engine;
    const struct game *game = request->game;
    if (game_turn(game).may_choose)
        return (struct engine_decision){.is_choice = true,
                                        .choice = (enum choice)(request->seed % 2)};
    for (int i = 0;; i++) {
        struct cell cell = cell_at(i % game->board.width, i / game->board.width);
        if (game_check(game, cell) == MOVE_OK)
            return (struct engine_decision){.cell = cell};
    }
}
