#include "tools/engine/knobs.h"

#include <dlfcn.h>
#include <link.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "tools/engine/tool.h"

/* NULL unless the program has such a variable, with room for this index. */
static int *find_variable(const char *name, size_t length, int64_t index)
{
    char *symbol_name = xasprintf("%.*s", (int)length, name);
    int *first = dlsym(RTLD_DEFAULT, symbol_name);
    free(symbol_name);
    Dl_info where;
    const ElfW(Sym) *symbol = NULL;
    if (!first || !dladdr1(first, &where, (void **)&symbol, RTLD_DL_SYMENT) || !symbol)
        return NULL;
    return (size_t)index < symbol->st_size / sizeof *first ? first + index : NULL;
}

void knobs_add(struct knobs *knobs, const char *argument)
{
    size_t length = strspn(argument, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    const char *rest = argument + length;
    int64_t index = 0;
    int64_t step = 0;
    bool is_well_formed = true;
    if (*rest == '[') {
        rest++;
        is_well_formed = number_scan(&rest, INT16_MAX, &index) && *rest++ == ']';
    }
    is_well_formed = is_well_formed && *rest == '=' && number_parse(rest + 1, 1, INT16_MAX, &step);
    int *variable = is_well_formed ? find_variable(argument, length, index) : NULL;
    if (!variable || knobs->count == MAX_KNOBS)
        tool_exit(EXIT_USAGE, "'%s' is not CONSTANT=STEP for a TUNABLE constant.", argument);
    /* Widths and divisors must stay positive, so whatever starts well above 0 does. */
    knobs->all[knobs->count++] = (struct knob){argument, variable, *variable,
                                               *variable > step ? 1 : -INFINITY, (double)step};
}

void knobs_shake(struct knobs *knobs, struct random *random)
{
    for (int i = 0; i < knobs->count; i++)
        knobs->all[i].step *= random_below(random, 2) ? 1 : -1;
}

static double shifted(const struct knob *knob, enum side side, double share)
{
    double sign = side == SIDE_O ? 1 : side == SIDE_X ? -1 : 0;
    return fmax(knob->value + sign * share * knob->step, knob->least);
}

void knobs_set(const struct knobs *knobs, enum side side)
{
    for (int i = 0; i < knobs->count; i++)
        *knobs->all[i].variable = (int)lrint(shifted(&knobs->all[i], side, 1));
}

void knobs_follow(struct knobs *knobs, enum side winner)
{
    for (int i = 0; i < knobs->count; i++)
        knobs->all[i].value = shifted(&knobs->all[i], winner, (double)knobs->pace / 1000);
}

void knobs_print(const struct knobs *knobs)
{
    for (const struct knob *knob = knobs->all; knob < knobs->all + knobs->count; knob++)
        fprintf(stderr, "%.*s = %.0f\n", (int)strcspn(knob->name, "="), knob->name, knob->value);
}
