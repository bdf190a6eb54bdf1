#include "client/bot/repertoire.h"

#include <string.h>

/* A word of `can`, and a game that needs it. */
struct novelty {
    const char *word;
    struct variant variant;
    const struct opening *opening;
};

enum { MAX_NOVELTIES = RULE_COUNT + OPENING_COUNT + 1 };

static int list_novelties(struct novelty list[MAX_NOVELTIES])
{
    struct variant renju = variant_default(rule_find("renju"));
    int count = 0;
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++)
        if (rule->needs_can)
            list[count++] = (struct novelty){rule->name, variant_default(rule), &OPENINGS[0]};
    for (const struct opening *opening = OPENINGS; opening < OPENINGS + OPENING_COUNT; opening++)
        if (opening->is_championship)
            list[count++] = (struct novelty){opening->name, renju, opening};
    renju.fouls_lose = true;
    list[count++] = (struct novelty){"fouls", renju, &OPENINGS[0]};
    return count;
}

static bool plays(const struct bot_engine *engine, struct variant variant,
                  const struct opening *opening, struct problem *problem)
{
    return !engine->methods->can_play || engine->methods->can_play(variant, opening, problem);
}

void repertoire_write(struct text *out, const struct bot_engine *engine)
{
    struct novelty list[MAX_NOVELTIES];
    struct problem unused;
    for (int i = 0, count = list_novelties(list); i < count; i++)
        if (plays(engine, list[i].variant, list[i].opening, &unused))
            text_addf(out, "%s%s", out->length ? " " : "", list[i].word);
}

bool repertoire_explains(const struct bot_engine *engine, const char *refusal, struct problem *why)
{
    struct novelty list[MAX_NOVELTIES];
    const char *wanted = strstr(refusal, ": can ");
    for (int i = 0, count = list_novelties(list); wanted && i < count; i++)
        if (strstr(wanted, list[i].word) && !plays(engine, list[i].variant, list[i].opening, why))
            return true;
    return false;
}

bool repertoire_has_tournament(const struct bot_engine *engine, const struct asked_terms *terms,
                               struct problem *problem)
{
    struct terms settled;
    struct refusal refusal;
    if (!terms->rule || !terms_settle(terms, &settled, &refusal))
        return problem_set(problem, "this inarow doesn't know its rules; try a newer one");
    if (settled.time.is_slow)
        return problem_set(problem, "a bot plays no slow games");
    return plays(engine, settled.variant, settled.opening, problem);
}
