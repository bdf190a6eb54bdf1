#include "common/rules/rule.h"

#include "common/base/keyword.h"

const struct rule RULES[RULE_COUNT] = {
    {
        .name = "tictactoe",
        .summary = "three in a row",
        .family = FAMILY_GOMOKU,
        .width = 3,
        .height = 3,
        .k = 3,
        .k_is_free = true,
        .stones_per_turn = 1,
        .uses_marks = true,
    },
    {
        .name = "gomoku",
        .summary = "five or more in a row",
        .family = FAMILY_GOMOKU,
        .width = 15,
        .height = 15,
        .k = 5,
        .k_is_free = true,
        .stones_per_turn = 1,
    },
    {
        .name = "standard",
        .summary = "exactly five in a row",
        .family = FAMILY_GOMOKU,
        .width = 15,
        .height = 15,
        .k = 5,
        .wins = {RUN_EXACTLY_K, RUN_EXACTLY_K},
        .stones_per_turn = 1,
    },
    {
        .name = "renju",
        .summary = "five in a row, with fouls for o",
        .family = FAMILY_RENJU,
        .width = 15,
        .height = 15,
        .k = 5,
        .wins = {RUN_EXACTLY_K, RUN_K_OR_MORE},
        .stones_per_turn = 1,
    },
    {
        .name = "caro",
        .summary = "five not blocked at both ends, or six",
        .family = FAMILY_GOMOKU,
        .width = 15,
        .height = 15,
        .k = 5,
        .wins = {RUN_UNBLOCKED, RUN_UNBLOCKED},
        .stones_per_turn = 1,
    },
    {
        .name = "connect6",
        .summary = "six in a row, two stones a turn",
        .family = FAMILY_CONNECT6,
        .width = 19,
        .height = 19,
        .k = 6,
        .stones_per_turn = 2,
    },
    {
        .name = "connect4",
        .summary = "four in a row, with stones that fall",
        .family = FAMILY_CONNECT4,
        .width = 7,
        .height = 6,
        .k = 4,
        .k_is_free = true,
        .stones_per_turn = 1,
        .needs_can = true,
    },
    {
        .name = "pente",
        .summary = "five in a row, or five captured pairs",
        .family = FAMILY_PENTE,
        .width = 19,
        .height = 19,
        .k = 5,
        .stones_per_turn = 1,
        .needs_can = true,
    },
};

const struct rule *rule_find(const char *name)
{
    for (int i = 0; i < RULE_COUNT; i++)
        if (keyword_is(name, RULES[i].name))
            return &RULES[i];
    return NULL;
}

bool rule_has_fouls(const struct rule *rule)
{
    switch (rule->family) {
    case FAMILY_RENJU:
        return true;
    case FAMILY_GOMOKU:
    case FAMILY_CONNECT6:
    case FAMILY_CONNECT4:
    case FAMILY_PENTE:
        return false;
    }
    return false;
}

enum side rule_stone(const struct rule *rule, int index)
{
    int turn = (index + rule->stones_per_turn - 1) / rule->stones_per_turn;
    return turn % 2 == 0 ? SIDE_O : SIDE_X;
}

struct variant variant_default(const struct rule *rule)
{
    return (struct variant){
        .rule = rule, .width = rule->width, .height = rule->height, .k = rule->k};
}

bool variant_is_usual(struct variant variant)
{
    struct variant usual = variant_default(variant.rule);
    return variant.width == usual.width && variant.height == usual.height && variant.k == usual.k;
}

bool variant_is_valid(struct variant variant)
{
    int shorter = variant.width < variant.height ? variant.width : variant.height;
    int longer = variant.width + variant.height - shorter;
    return shorter >= BOARD_MIN && longer <= BOARD_MAX && variant.k >= BOARD_MIN &&
           variant.k <= longer && (variant.rule->k_is_free || variant.k == variant.rule->k) &&
           (!variant.fouls_lose || rule_has_fouls(variant.rule));
}
