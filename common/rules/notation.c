#include "common/rules/notation.h"

#include "common/base/keyword.h"
#include "common/base/macros.h"
#include "common/base/number.h"

enum { LAST_NAMED_ROW = 99 };

static const char *const SIDE_NAMES[] = {[SIDE_O] = "o", [SIDE_X] = "x", [SIDE_NONE] = "none"};

const char *side_name(enum side side)
{
    return SIDE_NAMES[side];
}

bool side_parse(const char *word, enum side *side)
{
    int found = keyword_find(word, SIDE_NAMES, COUNT_OF(SIDE_NAMES));
    if (found >= 0)
        *side = (enum side)found;
    return found >= 0;
}

struct cell_name cell_name(struct cell cell)
{
    struct cell_name name = {{(char)('a' + cell.col)}};
    if (cell.row == ROW_LOWEST_FREE)
        return name;
    int number = cell.row + 1;
    char *digit = name.text + 1;
    if (number >= 10)
        *digit++ = (char)('0' + number / 10);
    *digit = (char)('0' + number % 10);
    return name;
}

bool cell_scan(const char **cursor, struct cell *cell)
{
    const char *at = *cursor;
    int col = *at >= 'a' ? *at - 'a' : *at - 'A';
    if (col < 0 || col >= BOARD_MAX || at[1] < '0' || at[1] > '9')
        return false;
    int number = 0;
    for (at++; *at >= '0' && *at <= '9'; at++) {
        number = number * 10 + (*at - '0');
        if (number > LAST_NAMED_ROW)
            number = LAST_NAMED_ROW;
    }
    *cell = cell_at(col, number - 1);
    *cursor = at;
    return true;
}

bool cell_parse(const char *word, const struct board *board, struct cell *cell)
{
    if (board->width == 3 && board->height == 3 && word[0] >= '1' && word[0] <= '9' && !word[1]) {
        int index = word[0] - '1';
        *cell = cell_at(index % 3, 2 - index / 3);
        return true;
    }
    return cell_scan(&word, cell) && !*word;
}

bool column_parse(const char *word, struct cell *cell)
{
    int64_t number;
    int col = *word >= 'a' ? *word - 'a' : *word - 'A';
    if (number_parse(word, 1, BOARD_MAX, &number))
        col = (int)number - 1;
    else if (col < 0 || col >= BOARD_MAX || word[1])
        return false;
    *cell = cell_at(col, ROW_LOWEST_FREE);
    return true;
}
