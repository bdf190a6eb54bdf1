/* Prints the table of rules as JavaScript, at build time, so that the page's menus follow it. */
#include <stdio.h>

#include "common/rules/opening.h"

/* Where players may choose k, they can make room for any opening. */
static bool may_suit(const struct opening *opening, const struct rule *rule)
{
    struct variant variant = variant_default(rule);
    if (rule->k_is_free)
        variant = (struct variant){.rule = rule, .width = BOARD_MAX, .height = BOARD_MAX, .k = 5};
    return opening_suits(opening, variant);
}

int main(void)
{
    puts("export const RULES = [");
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        struct variant usual = variant_default(rule);
        printf("    { name: '%s', size: '%dx%d', k: '%d', kIsFree: %s, marks: %s, openings: [",
               rule->name, usual.width, usual.height, usual.k, rule->k_is_free ? "true" : "false",
               rule->uses_marks ? "true" : "false");
        for (int i = 1; i < OPENING_COUNT; i++)
            if (may_suit(&OPENINGS[i], rule))
                printf("'%s',", OPENINGS[i].name);
        puts("] },");
    }
    puts("];");
    return fflush(stdout) != 0;
}
