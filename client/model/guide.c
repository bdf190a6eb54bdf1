#include "client/model/guide.h"

#include <stddef.h>

static const char *guide_to_stone(const struct game *game)
{
    const struct opening_step *step = &game->opening->steps[game->progress.step];
    if (game->progress.step == game->opening->step_count - 1)
        return "The sixth stone goes anywhere, and ends the opening.";
    if (step->by == SEAT_FIRST)
        return "One player places the first three stones. The other may then swap sides, so keep "
               "the position even.";
    if (step[1].act == ACT_DECLARATION)
        return "x places the fourth stone anywhere, and then declares how many fifth stones o must "
               "propose.";
    if (game->move_count == 0)
        return "The first stone goes on the centre. After each early stone, the other player "
               "may swap sides.";
    return "After this stone the other player may swap sides, so keep the position even.";
}

const char *opening_guide(const struct game *game)
{
    struct turn turn = game_turn(game);
    if (!game->opening->is_championship || turn.seat == SEAT_NONE || turn.may_pass)
        return NULL;
    if (turn.may_declare)
        return "x declares how many fifth stones o must propose, and will pick one. More is better "
               "for x, but o may swap sides first.";
    if (turn.may_pick)
        return "x picks the proposed stone that is worst for o. The others go, and x plays the "
               "sixth anywhere.";
    if (turn.propose_count && turn.may_move)
        return "o places one fifth stone, after which x may swap sides; or proposes ten, "
               "from which x picks, and nobody swaps again.";
    if (turn.propose_count)
        return "o proposes places for the fifth stone, and x picks one. No two may make the same "
               "shape in a mirror.";
    if (turn.may_choose)
        return "A swap exchanges the players' sides, and the stones stay. Swap if the other side "
               "looks better; playing on declines.";
    return guide_to_stone(game);
}
