/* Prints the table of rules as JavaScript, at build time, so that the page's menus follow it. */
#include <stdio.h>

#include "common/match/level.h"
#include "common/rules/game.h"

/* Where players may choose k, they can make room for any opening. */
static bool may_suit(const struct opening *opening, const struct rule *rule)
{
    struct variant variant = variant_default(rule);
    if (rule->k_is_free)
        variant = (struct variant){.rule = rule, .width = BOARD_MAX, .height = BOARD_MAX, .k = 5};
    return opening_suits(opening, variant);
}

static const char *boolean(bool value)
{
    return value ? "true" : "false";
}

static const char *pieces_of(const struct rule *rule)
{
    return rule->uses_marks ? "mark" : rule_has_gravity(rule) ? "disc" : "stone";
}

int main(void)
{
    puts("export const RULES = [");
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        struct variant usual = variant_default(rule);
        printf("    { name: '%s', size: '%dx%d', k: '%d', kIsFree: %s, pieces: '%s', "
               "hasFouls: %s, hasCaptures: %s, openings: [",
               rule->name, usual.width, usual.height, usual.k, boolean(rule->k_is_free),
               pieces_of(rule), boolean(rule_has_fouls(rule)), boolean(rule_has_captures(rule)));
        for (int i = 1; i < OPENING_COUNT; i++)
            if (may_suit(&OPENINGS[i], rule))
                printf("'%s',", OPENINGS[i].name);
        puts("] },");
    }
    printf("];\nexport const CHAMPIONSHIP_OPENINGS = [");
    for (int i = 1; i < OPENING_COUNT; i++)
        if (OPENINGS[i].is_championship)
            printf("'%s',", OPENINGS[i].name);
    printf("];\nexport const DECLARATION_MAX = %d;\nexport const PAIRS_TO_WIN = %d;\n",
           DECLARATION_MAX, PAIRS_TO_WIN);
    printf("export const LEVELS = [");
    for (enum level level = LEVEL_1; level != LEVEL_5; level = level_step(level, 1))
        printf("'%s',", level_name(level));
    printf("'%s'];\n", level_name(LEVEL_5));
    return fflush(stdout) != 0;
}
