#include "common/study/set_up.h"

#include <string.h>

#include "common/engine/engine.h"
#include "common/rules/notation.h"

bool game_continues(const struct game *earlier, const struct game *later)
{
    const struct start_position *a = &earlier->start;
    const struct start_position *b = &later->start;
    return earlier->variant.rule == later->variant.rule && earlier->opening == later->opening &&
           a->ply == b->ply && memcmp(a->pairs, b->pairs, sizeof a->pairs) == 0 &&
           memcmp(a->board.stones, b->board.stones, sizeof a->board.stones) == 0 &&
           game_leads_to(earlier, later);
}

bool set_up_check(const struct game *game, struct problem *problem)
{
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        struct cell_list stones;
        board_list_stones(&game->board, side, &stones);
        for (int i = 0; i < stones.count; i++) {
            struct cell cell = stones.cells[i];
            if (game_wins_at(game, cell, side))
                return problem_set(problem, "%s has won already, with the line through %s.",
                                   side_name(side), cell_name(cell).text);
            if (rule_has_gravity(game->variant.rule) &&
                board_is_free(&game->board, cell_at(cell.col, cell.row - 1)))
                return problem_set(problem, "The disc on %s has nothing under it.",
                                   cell_name(cell).text);
        }
    }
    return has_legal_stone(game) ||
           problem_set(problem, "%s has nowhere to play.", side_name(game_next_stone(game)));
}
