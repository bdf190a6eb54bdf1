#include "common/rules/renju.h"

enum { FIVE = 5 };

/*
 * Going outward from a run, the first cell at each end is the only one that can lengthen it. So
 * every question below about "some point in this line" has just two candidates.
 */

static struct run run_through(const struct board *board, struct cell cell, struct cell direction)
{
    return board_run(board, cell, direction, SIDE_O);
}

static bool completes_five(const struct board *board, struct cell cell, struct cell direction)
{
    return board_is_free(board, cell) && run_through(board, cell, direction).length == FIVE;
}

static int five_points(const struct board *board, struct run run)
{
    return completes_five(board, run_before(run), run.direction) +
           completes_five(board, run_after(run), run.direction);
}

/* A straight four has two ways to five and is still one four; o.ooo.o is two. */
static int count_fours(const struct board *board, struct run run)
{
    int points = five_points(board, run);
    return run.length == 4 && points == 2 ? 1 : points;
}

static bool makes_straight_four(struct board *board, struct cell cell, struct cell direction)
{
    if (!board_is_free(board, cell))
        return false;
    struct run run = run_through(board, cell, direction);
    if (run.length != 4)
        return false;
    board_set(board, cell, SIDE_O);
    bool straight = five_points(board, run) == 2;
    board_set(board, cell, SIDE_NONE);
    return straight;
}

/* A line that looks like a three, and the cells that would make it a straight four. */
struct three {
    int point_count;
    struct cell points[2];
};

static struct three find_three(struct board *board, struct run run)
{
    struct three three = {0};
    const struct cell ends[] = {run_before(run), run_after(run)};
    for (int i = 0; i < 2; i++)
        if (makes_straight_four(board, ends[i], run.direction))
            three.points[three.point_count++] = ends[i];
    return three;
}

static bool makes_five(const struct board *board, struct cell cell)
{
    for (int i = 0; i < DIRECTION_COUNT; i++)
        if (completes_five(board, cell, DIRECTIONS[i]))
            return true;
    return false;
}

/* The board with the stones that are being tried out. */
struct trial {
    struct board board;
    int64_t judgements;
};

static enum foul judge(struct trial *trial, struct cell cell);

/* A three is false unless o could really go on to the straight four, without winning by it. */
static bool is_real(struct trial *trial, const struct three *three)
{
    for (int i = 0; i < three->point_count; i++)
        if (!makes_five(&trial->board, three->points[i]) &&
            judge(trial, three->points[i]) == FOUL_NONE)
            return true;
    return false;
}

/* Recurses only while the answer is open: most cells never look like two threes at all. */
static bool has_two_threes(struct trial *trial, const struct run runs[DIRECTION_COUNT])
{
    struct three threes[DIRECTION_COUNT];
    int apparent = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        threes[apparent] = find_three(&trial->board, runs[i]);
        apparent += threes[apparent].point_count > 0;
    }
    int real = 0;
    for (int i = 0; real < 2 && real + apparent - i >= 2; i++)
        real += is_real(trial, &threes[i]);
    return real == 2;
}

/* For a cell that makes no five. The board is as it was on return. */
static enum foul judge(struct trial *trial, struct cell cell)
{
    struct board *board = &trial->board;
    trial->judgements++;
    struct run runs[DIRECTION_COUNT];
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        runs[i] = run_through(board, cell, DIRECTIONS[i]);
        if (runs[i].length > FIVE)
            return FOUL_OVERLINE;
    }

    board_set(board, cell, SIDE_O);
    int fours = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        fours += count_fours(board, runs[i]);
    enum foul foul = FOUL_NONE;
    if (fours >= 2)
        foul = FOUL_DOUBLE_FOUR;
    else if (has_two_threes(trial, runs))
        foul = FOUL_DOUBLE_THREE;
    board_set(board, cell, SIDE_NONE);
    return foul;
}

enum foul renju_foul(const struct board *board, struct cell cell)
{
    struct trial trial = {.board = *board};
    return makes_five(board, cell) ? FOUL_NONE : judge(&trial, cell);
}

int64_t renju_cost(const struct board *board, struct cell cell)
{
    struct trial trial = {.board = *board};
    if (!makes_five(board, cell))
        judge(&trial, cell);
    return trial.judgements;
}
