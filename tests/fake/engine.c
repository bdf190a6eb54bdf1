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
    struct turn turn = game_turn(game);
    if (turn.may_choose)
        return (struct engine_decision){.act = ACT_CHOICE,
                                        .choice = (enum choice)(request->seed % 2)};
    if (turn.may_declare)
        return (struct engine_decision){.act = ACT_DECLARATION,
                                        .declared = 1 + (int)(request->seed % DECLARATION_MAX)};
    struct engine_decision other = {.act = turn.propose_count ? ACT_PROPOSAL : ACT_PASS};
    struct proposal *proposal = &other.proposal;
    for (int i = 0; i < game->board.width * game->board.height; i++) {
        struct cell cell = cell_at(i % game->board.width, i / game->board.width);
        if (game_check(game, cell) == MOVE_OK)
            return (struct engine_decision){.cell = cell};
        if (proposal->count < turn.propose_count &&
            proposal_check_next(proposal, &game->board, cell).verdict == PROPOSAL_OK)
            proposal->cells[proposal->count++] = cell;
    }
    return other;
}
