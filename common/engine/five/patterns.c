#include "common/engine/five/patterns.h"

#include "common/base/macros.h"

enum {
    /* Pairs of a count from 1 and a count from 0 that add up to at most five. */
    WAY_COUNTS = 15,
    FEATURE_FIVE = FEATURE_COUNT - 2,
    FEATURE_FOUL = FEATURE_COUNT - 1,
};

static bool is_ray(unsigned ray)
{
    return ray % RAY_ENDS_AT_ENEMY != 0;
}

static void build_steps(struct patterns *patterns)
{
    /* Only where blocked ends matter is an enemy stone any different from the edge. */
    unsigned enemy = blocked_ends_matter(patterns->wins) ? RAY_ENDS_AT_ENEMY : 0;
    for (int step = 0; step < RAY_REACH; step++) {
        unsigned bit = 1U << step;
        for (unsigned ray = 0; ray < RAY_COUNT; ray++) {
            bool seen = is_ray(ray) && step < ray_length(ray);
            patterns->with_own[step][ray] = (uint8_t)(seen ? ray | bit : ray);
            patterns->with_enemy[step][ray] =
                (uint8_t)(seen ? (ray & (bit - 1)) | bit | enemy : ray);
        }
    }
}

static int unbroken_stones(unsigned ray)
{
    int ones = __builtin_ctz(~ray);
    return ones < ray_length(ray) ? ones : ray_length(ray);
}

static int run_length(unsigned back, unsigned ahead)
{
    return unbroken_stones(back) + 1 + unbroken_stones(ahead);
}

static bool run_meets_enemy(unsigned ray)
{
    return ray >= RAY_ENDS_AT_ENEMY && unbroken_stones(ray) == ray_length(ray);
}

static bool run_wins(enum winning_run wins, unsigned back, unsigned ahead)
{
    int length = run_length(back, ahead);
    if (length != FIVE)
        return length > FIVE && overline_wins(wins);
    return !run_meets_enemy(back) || !run_meets_enemy(ahead);
}

/* The rows of five through the cell that would win if filled, by the stones they have already. */
struct ways {
    int with_stones[FIVE];
    int most_stones; /* -1 if there is no way */
};

static struct ways count_ways(enum winning_run wins, unsigned back, unsigned ahead)
{
    struct ways ways = {.most_stones = -1};
    for (int behind = 0; behind < FIVE; behind++) {
        int before = FIVE - 1 - behind;
        unsigned back_cells = (1U << behind) - 1;
        unsigned ahead_cells = (1U << before) - 1;
        if (behind > ray_length(back) || before > ray_length(ahead) ||
            !run_wins(wins, back | back_cells, ahead | ahead_cells))
            continue;
        int stones = __builtin_popcount((back & back_cells) << FIVE | (ahead & ahead_cells));
        ways.with_stones[stones]++;
        if (stones > ways.most_stones)
            ways.most_stones = stones;
    }
    return ways;
}

static bool four_can_be_stopped(const struct patterns *patterns, unsigned back, unsigned ahead)
{
    for (int step = 0; step < RAY_REACH; step++) {
        const uint8_t *blocked = patterns->with_enemy[step];
        if ((ray_is_free(back, step) &&
             count_ways(patterns->wins, blocked[back], ahead).most_stones < 3) ||
            (ray_is_free(ahead, step) &&
             count_ways(patterns->wins, back, blocked[ahead]).most_stones < 3))
            return true;
    }
    return false;
}

static bool can_become(const struct patterns *patterns, unsigned back, unsigned ahead,
                       enum shape shape)
{
    for (int step = 0; step < RAY_REACH; step++) {
        const uint8_t *filled = patterns->with_own[step];
        if ((ray_is_free(back, step) && patterns->lines[filled[back]][ahead].shape == shape) ||
            (ray_is_free(ahead, step) && patterns->lines[back][filled[ahead]].shape == shape))
            return true;
    }
    return false;
}

/* Needs the patterns with one stone more. */
static struct pattern classify(const struct patterns *patterns, unsigned back, unsigned ahead)
{
    const struct pattern foul = {FEATURE_FOUL, SHAPE_FOUL};
    if (run_wins(patterns->wins, back, ahead))
        return (struct pattern){FEATURE_FIVE, SHAPE_FIVE};
    if (patterns->has_fouls && run_length(back, ahead) > FIVE)
        return foul;

    struct ways ways = count_ways(patterns->wins, back, ahead);
    int stones = ways.most_stones;
    if (stones <= 0)
        return (struct pattern){(uint8_t)ways.with_stones[0], SHAPE_NONE};

    /* Shapes come in pairs, closed and then open, for each number of stones. */
    int shape = 2 * (stones - 1);
    shape += stones == 3 ? !four_can_be_stopped(patterns, back, ahead)
                         : can_become(patterns, back, ahead, (enum shape)(shape + 3));
    if (patterns->has_fouls && shape == SHAPE_OPEN_FOUR && run_length(back, ahead) != 4)
        return foul;

    int lesser_ways = ways.with_stones[stones - 1];
    int all_ways = ways.with_stones[stones] + lesser_ways;
    int feature =
        FIRST_STONE_FEATURE + shape * WAY_COUNTS + all_ways * (all_ways - 1) / 2 + lesser_ways;
    return (struct pattern){(uint8_t)feature, (uint8_t)shape};
}

static enum threat combine(unsigned shapes, bool has_fouls)
{
    int open_fours = count_shapes(shapes, SHAPE_OPEN_FOUR);
    int fours = count_shapes(shapes, SHAPE_FOUR) + open_fours;
    int open_threes = count_shapes(shapes, SHAPE_OPEN_THREE);
    if (count_shapes(shapes, SHAPE_FIVE) > 0)
        return THREAT_FIVE;
    if (has_fouls && (fours > 1 || count_shapes(shapes, SHAPE_FOUL) > 0))
        return THREAT_FOUL;
    if (fours > 1 || open_fours > 0)
        return THREAT_UNSTOPPABLE;
    if (fours == 0)
        return open_threes > 1 ? THREAT_DOUBLE_THREE : THREAT_NONE;
    if (open_threes > 0)
        return THREAT_FOUR_THREE;
    return count_shapes(shapes, SHAPE_THREE) > 0 ? THREAT_FOUR_AND_MORE : THREAT_FOUR;
}

static void build(struct patterns *patterns)
{
    build_steps(patterns);
    /* A stone more is a bit more, so counting down meets the fuller rays first. */
    unsigned limit = blocked_ends_matter(patterns->wins) ? RAY_COUNT : RAY_ENDS_AT_ENEMY;
    for (unsigned back = limit - 1; back > 0; back--)
        for (unsigned ahead = limit - 1; ahead > 0; ahead--)
            if (is_ray(back) && is_ray(ahead))
                patterns->lines[back][ahead] = classify(patterns, back, ahead);
    for (unsigned shapes = 0; shapes < COUNT_OF(patterns->threats); shapes++)
        patterns->threats[shapes] = (uint8_t)combine(shapes, patterns->has_fouls);
    patterns->is_built = true;
}

const struct patterns *patterns_for(struct pattern_library *library, const struct rule *rule,
                                    enum side side)
{
    bool has_fouls = rule_has_fouls(rule) && side == SIDE_O;
    struct patterns *patterns =
        has_fouls ? &library->with_fouls : &library->by_run[rule->wins[side]];
    if (!patterns->is_built) {
        patterns->has_fouls = has_fouls;
        patterns->wins = rule->wins[side];
        build(patterns);
    }
    return patterns;
}
