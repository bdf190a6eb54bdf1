#include "common/match/level.h"

#include <string.h>

#include "common/base/macros.h"
#include "common/base/number.h"

static const struct {
    enum level level;
    const char *name;
} STEPS[] = {
    {LEVEL_1, "1"},     {LEVEL_1_5, "1.5"}, {LEVEL_2, "2"},     {LEVEL_2_5, "2.5"}, {LEVEL_3, "3"},
    {LEVEL_3_5, "3.5"}, {LEVEL_4, "4"},     {LEVEL_4_5, "4.5"}, {LEVEL_5, "5"},
};

enum { LAST_STEP = COUNT_OF(STEPS) - 1 };

bool level_parse(const char *word, enum level *level)
{
    int64_t whole;
    if (!number_scan(&word, LEVEL_5, &whole) || whole == 0)
        return false;
    int64_t step = 2 * (whole - 1);
    if ((word[0] == '.' || word[0] == ',') && (word[1] == '0' || word[1] == '5')) {
        step += word[1] == '5';
        word += 2 + strspn(word + 2, "0");
    }
    if (*word || step > LAST_STEP)
        return false;
    *level = STEPS[step].level;
    return true;
}

static int step_of(enum level level)
{
    int step = LAST_STEP;
    while (step >= 0 && STEPS[step].level != level)
        step--;
    return step;
}

const char *level_name(enum level level)
{
    return step_of(level) < 0 ? "0" : STEPS[step_of(level)].name;
}

enum level level_step(enum level level, int steps)
{
    return STEPS[max64(0, min64(step_of(level) + steps, LAST_STEP))].level;
}
