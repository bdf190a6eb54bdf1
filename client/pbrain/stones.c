#include "client/pbrain/stones.h"

#include <string.h>

#include "common/base/number.h"

/* Its place in the list, or -1. */
static int find(const struct stones *stones, struct cell cell)
{
    for (int i = 0; i < stones->count; i++)
        if (cell_equal(stones->placed[i].cell, cell))
            return i;
    return -1;
}

bool stones_add(struct stones *stones, struct gomocup_point point, enum owner owner,
                struct problem *problem)
{
    struct cell cell;
    if (!gomocup_cell_of(point, stones->width, stones->height, &cell))
        return problem_set(problem, "%d,%d is off the board, which ends at %d,%d", point.x, point.y,
                           stones->width - 1, stones->height - 1);
    if (find(stones, cell) >= 0)
        return problem_set(problem, "%d,%d is taken", point.x, point.y);
    stones->placed[stones->count++] = (struct stone){cell, owner};
    return true;
}

bool stones_remove(struct stones *stones, struct gomocup_point point, struct problem *problem)
{
    struct cell cell;
    int place =
        gomocup_cell_of(point, stones->width, stones->height, &cell) ? find(stones, cell) : -1;
    if (place < 0)
        return problem_set(problem, "there is no stone on %d,%d", point.x, point.y);
    stones->count--;
    memmove(&stones->placed[place], &stones->placed[place + 1],
            (size_t)(stones->count - place) * sizeof *stones->placed);
    return true;
}

/* By the counts if they could come from a game; otherwise the first stone is black. */
static enum side brain_side(const struct stones *stones)
{
    int behind = 0;
    for (int i = 0; i < stones->count; i++)
        behind +=
            (stones->placed[i].owner == OWNER_OPPONENT) - (stones->placed[i].owner == OWNER_BRAIN);
    if (behind == 0 || behind == 1)
        return behind == 0 ? SIDE_O : SIDE_X;
    return stones->placed[0].owner == OWNER_BRAIN ? SIDE_O : SIDE_X;
}

static int longest_run(const struct board *board, struct cell cell, enum side side)
{
    int64_t longest = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        longest = max64(longest, board_run(board, cell, DIRECTIONS[i], side).length);
    return (int)longest;
}

void stones_to_game(const struct stones *stones, const struct rule *rule, struct game *game)
{
    enum side brain = brain_side(stones);
    struct board set_up = {.width = stones->width, .height = stones->height};
    struct board *board = &set_up;
    const struct stone *end = stones->placed + stones->count;
    for (const struct stone *stone = stones->placed; stone < end; stone++)
        if (stone->owner != OWNER_SPENT)
            board_set(board, stone->cell, stone->owner == OWNER_BRAIN ? brain : side_other(brain));
    /* The rules know no neutral stone, so a spent one goes to the side that it helps less. */
    for (const struct stone *stone = stones->placed; stone < end; stone++) {
        if (stone->owner != OWNER_SPENT)
            continue;
        bool helps_o =
            longest_run(board, stone->cell, SIDE_O) > longest_run(board, stone->cell, SIDE_X);
        board_set(board, stone->cell, helps_o ? SIDE_X : SIDE_O);
    }
    game_start_from(game, (struct variant){rule, stones->width, stones->height, rule->k, false},
                    board, brain);
}
