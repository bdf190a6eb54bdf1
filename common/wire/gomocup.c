#include "common/wire/gomocup.h"

#include <string.h>

#include "common/base/macros.h"
#include "common/base/number.h"

enum { BIT_EXACTLY_FIVE = 1, BIT_RENJU = 4, BIT_CARO = 8 };

/* A code means the first row whose bits it has. */
static const struct {
    int code;
    const char *rule;
} RULE_CODES[] = {
    {BIT_RENJU, "renju"}, {BIT_CARO | BIT_EXACTLY_FIVE, "caro-exact"},
    {BIT_CARO, "caro"},   {BIT_EXACTLY_FIVE, "standard"},
    {0, "gomoku"},        {0, "tictactoe"}, /* with k=5 it is the same game */
};

const struct rule EXACT_CARO = {
    .name = "caro-exact",
    .summary = "exactly five, not blocked at both ends",
    .family = FAMILY_GOMOKU,
    .width = 15,
    .height = 15,
    .k = 5,
    .wins = {RUN_EXACTLY_K_UNBLOCKED, RUN_EXACTLY_K_UNBLOCKED},
    .stones_per_turn = 1,
};

static const struct rule *find_rule(const char *name)
{
    return strcmp(name, EXACT_CARO.name) == 0 ? &EXACT_CARO : rule_find(name);
}

struct gomocup_point gomocup_point_of(struct cell cell, int board_height)
{
    return (struct gomocup_point){cell.col, board_height - 1 - cell.row};
}

bool gomocup_cell_of(struct gomocup_point point, int board_width, int board_height,
                     struct cell *cell)
{
    if (point.x < 0 || point.x >= board_width || point.y < 0 || point.y >= board_height)
        return false;
    *cell = cell_at(point.x, board_height - 1 - point.y);
    return true;
}

bool gomocup_scan_numbers(const char **cursor, int count, int *numbers)
{
    const char *text = *cursor;
    for (int i = 0; i < count; i++) {
        if (i > 0 && *text++ != ',')
            return false;
        text += strspn(text, " \t");
        bool is_negative = *text == '-';
        text += is_negative;
        int64_t value;
        if (!number_scan(&text, INT32_MAX, &value))
            return false;
        numbers[i] = (int)(is_negative ? -value : value);
        text += strspn(text, " \t");
    }
    *cursor = text;
    return true;
}

int gomocup_rule_code(const struct rule *rule)
{
    for (size_t i = 0; i < COUNT_OF(RULE_CODES); i++)
        if (rule == find_rule(RULE_CODES[i].rule))
            return RULE_CODES[i].code;
    return -1;
}

const struct rule *gomocup_rule_of(int64_t code)
{
    size_t row = 0;
    while ((code & RULE_CODES[row].code) != RULE_CODES[row].code)
        row++;
    return find_rule(RULE_CODES[row].rule);
}
