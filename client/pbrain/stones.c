#include "client/pbrain/stones.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/number.h"

bool numbers_parse(const char *text, int count, int64_t *numbers)
{
    for (int i = 0; i < count; i++) {
        if (i > 0 && *text++ != ',')
            return false;
        text += strspn(text, " \t");
        if (!number_scan(&text, INT32_MAX, &numbers[i]))
            return false;
        text += strspn(text, " \t");
    }
    return *text == '\0';
}

/* Its place in the list, or -1. */
static int find(const struct stones *stones, int64_t x, int64_t y)
{
    for (int i = 0; i < stones->count; i++)
        if (stones->placed[i].cell.col == x && stones->placed[i].cell.row == stones->height - 1 - y)
            return i;
    return -1;
}

bool stones_add(struct stones *stones, int64_t x, int64_t y, enum owner owner,
                struct problem *problem)
{
    if (x >= stones->width || y >= stones->height)
        return problem_set(problem, "%" PRId64 ",%" PRId64 " is off the board, which ends at %d,%d",
                           x, y, stones->width - 1, stones->height - 1);
    if (find(stones, x, y) >= 0)
        return problem_set(problem, "%" PRId64 ",%" PRId64 " is taken", x, y);
    stones->placed[stones->count++] =
        (struct stone){cell_at((int)x, stones->height - 1 - (int)y), owner};
    return true;
}

bool stones_remove(struct stones *stones, int64_t x, int64_t y, struct problem *problem)
{
    int place = find(stones, x, y);
    if (place < 0)
        return problem_set(problem, "there is no stone on %" PRId64 ",%" PRId64, x, y);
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
    game_start_from(game, (struct variant){rule, stones->width, stones->height, rule->k}, board,
                    brain);
}
