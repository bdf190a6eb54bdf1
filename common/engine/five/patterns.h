/*
 * What a stone on a free cell would make along one line, looked up by the two rays that leave the
 * cell. The rule is built into the tables, so the code above them hardly knows it.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/rules/rule.h"

/*
 * A ray is what one side sees from a cell in one direction, up to an enemy stone, the edge or
 * RAY_REACH: a bit for each cell, nearest first and set for the side's own stone, then a 1 to mark
 * the end. So 0b1010 is "free, own, free".
 */
enum {
    FIVE = 5,
    RAY_REACH = 5,
    RAY_ENDS_AT_ENEMY = 2 << RAY_REACH,
    RAY_COUNT = 2 * RAY_ENDS_AT_ENEMY
};

static inline int ray_length(unsigned ray)
{
    return 31 - __builtin_clz(ray & (RAY_ENDS_AT_ENEMY - 1));
}

/* Steps count from 0, the cell next to the ray's origin. */
static inline bool ray_is_free(unsigned ray, int step)
{
    return step < ray_length(ray) && !(ray >> step & 1);
}

/* "Open" means that one more stone makes the next open shape, or that no reply stops the five. */
enum shape {
    SHAPE_NONE,
    SHAPE_OPEN_TWO,
    SHAPE_THREE,
    SHAPE_OPEN_THREE,
    SHAPE_FOUR,
    SHAPE_OPEN_FOUR,
    SHAPE_FIVE,
    SHAPE_FOUL, /* an overline, or two fours in the one line */
};

enum { SHAPE_BITS = 3, SHAPE_MASK = (1 << SHAPE_BITS) - 1 };

/* What the shapes in all four directions come to. */
enum threat {
    THREAT_NONE,
    THREAT_FOUL,
    THREAT_DOUBLE_THREE,
    THREAT_FOUR,
    THREAT_FOUR_AND_MORE, /* with a three that can become the next four */
    THREAT_FOUR_THREE,
    THREAT_UNSTOPPABLE, /* an open four, or two fours */
    THREAT_FIVE,
    THREAT_COUNT,
};

/*
 * A feature is a finer shape, for the network: it also counts the ways to make five through the
 * cell. Those below FIRST_STONE_FEATURE have none of the side's stones in any of these ways.
 */
enum { FIRST_STONE_FEATURE = 8, FEATURE_COUNT = 100 };

struct pattern {
    uint8_t feature;
    uint8_t shape; /* enum shape */
};

/* For one side under one rule. */
struct patterns {
    bool is_built;
    bool has_fouls;
    enum winning_run wins;
    struct pattern lines[RAY_COUNT][RAY_COUNT];
    uint8_t with_own[RAY_REACH][RAY_COUNT]; /* the ray after a stone lands on that step */
    uint8_t with_enemy[RAY_REACH][RAY_COUNT];
    uint8_t threats[1 << SHAPE_BITS * DIRECTION_COUNT]; /* enum threat, by the four shapes */
};

/* Every kind of side, each built when it is first needed. Starts zeroed. */
struct pattern_library {
    struct patterns by_run[RUN_EXACTLY_K_UNBLOCKED + 1];
    struct patterns with_fouls;
};

const struct patterns *patterns_for(struct pattern_library *library, const struct rule *rule,
                                    enum side side);

static inline enum shape shape_towards(unsigned shapes, int direction)
{
    return (enum shape)(shapes >> SHAPE_BITS * direction & SHAPE_MASK);
}

static inline int count_shapes(unsigned shapes, enum shape shape)
{
    int count = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        count += shape_towards(shapes, i) == shape;
    return count;
}
