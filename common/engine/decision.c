#include "common/engine/engine.h"

bool has_legal_stone(const struct game *game)
{
    for (int col = 0; col < game->board.width; col++)
        for (int row = 0; row < game->board.height; row++)
            if (game_check(game, cell_at(col, row)) == MOVE_OK)
                return true;
    return false;
}

bool engine_decision_play(const struct engine_decision *decision, struct game *game)
{
    switch (decision->act) {
    case ACT_STONE:
        return game_play(game, decision->cell) == MOVE_OK;
    case ACT_CHOICE:
        return game_choose(game, decision->choice);
    case ACT_DECLARATION:
        return game_declare(game, decision->declared);
    case ACT_PROPOSAL:
        return game_propose(game, &decision->proposal);
    case ACT_PASS:
        return game_pass(game);
    }
    return false;
}
