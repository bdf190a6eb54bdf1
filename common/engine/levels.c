#include "common/engine/levels.h"

#include "common/engine/score.h"

static const struct skill LOOSE = {
    .noise_percent = 70, .max_depth = 1, .noise = 300, .noise_for_five = 300, .nodes = 500};
static const struct skill ALERT = {.noise_percent = 25,
                                   .sees_threes = true,
                                   .max_depth = 1,
                                   .noise = 200,
                                   .noise_for_five = 200,
                                   .nodes = 500};
static const struct skill ONE_PLY = {
    .max_depth = 1, .noise = 250, .noise_for_five = 320, .nodes = 2000};
static const struct skill FOUR_PLIES = {
    .max_depth = 4, .noise = 100, .noise_for_five = 250, .nodes = 6000};
static const struct skill TEN_PLIES = {
    .max_depth = 10, .noise = 20, .noise_for_five = 20, .nodes = 20000};
static const struct skill FULL = {
    .max_depth = MAX_PLY / 2, .noise = 2, .noise_for_five = 2, .nodes = INT64_MAX};

/*
 * A half level errs as people do. It is not a little worse at every move: it plays like the level
 * above, and now and then moves without looking ahead, or overlooks a three.
 */
static const struct {
    const struct skill *usual;
    const struct skill *lapse;
    unsigned lapse_percent;
} LEVELS[LEVEL_4_5 + 1] = {
    [LEVEL_1] = {.usual = &LOOSE},      [LEVEL_1_5] = {&ALERT, &LOOSE, 40},
    [LEVEL_2] = {.usual = &ALERT},      [LEVEL_2_5] = {&ONE_PLY, &LOOSE, 22},
    [LEVEL_3] = {.usual = &ONE_PLY},    [LEVEL_3_5] = {&FOUR_PLIES, &LOOSE, 14},
    [LEVEL_4] = {.usual = &FOUR_PLIES}, [LEVEL_4_5] = {&TEN_PLIES, &ALERT, 10},
    [LEVEL_5] = {.usual = &FULL},
};

/* A number that is no level can only come from a newer program's storage. */
static enum level known(enum level level)
{
    return level <= LEVEL_4_5 && LEVELS[level].usual ? level
           : level == LEVEL_NONE                     ? LEVEL_1
                                                     : LEVEL_5;
}

const struct skill *skill_at_best(enum level level)
{
    return LEVELS[known(level)].usual;
}

const struct skill *skill_for(enum level level, uint64_t luck)
{
    level = known(level);
    return luck % 100 < LEVELS[level].lapse_percent ? LEVELS[level].lapse : LEVELS[level].usual;
}
