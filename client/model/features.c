#include "client/model/features.h"

#include <string.h>

#define LACKS "This server runs an older inarowd, which has no %s%s. Ask its host to update it."

void features_write_can(struct text *out)
{
    text_add(out, "can others days devices fouls");
    for (int i = 0; i < RULE_COUNT; i++)
        if (RULES[i].needs_can)
            text_addf(out, " %s", RULES[i].name);
    for (int i = 0; i < OPENING_COUNT; i++)
        if (OPENINGS[i].is_championship)
            text_addf(out, " %s", OPENINGS[i].name);
}

static bool is_listed(const char *list, const char *word)
{
    for (size_t length; *list; list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        if (length == strlen(word) && strncmp(list, word, length) == 0)
            return true;
    }
    return false;
}

/* Every server that knows `can` has tournaments. */
struct server_features features_read(const char *has)
{
    struct server_features features = {.tournaments = true,
                                       .slow_games = is_listed(has, "days"),
                                       .devices = is_listed(has, "devices"),
                                       .fouls_lose = is_listed(has, "fouls")};
    for (int i = 0; i < RULE_COUNT; i++)
        features.rules[i] = is_listed(has, RULES[i].name);
    for (int i = 0; i < OPENING_COUNT; i++)
        features.openings[i] = is_listed(has, OPENINGS[i].name);
    return features;
}

bool features_cover(const struct server_features *features, const struct asked_terms *asked,
                    struct problem *problem)
{
    const struct rule *rule = asked->rule;
    const struct opening *opening = asked->opening;
    if (rule && rule->needs_can && !features->rules[rule - RULES])
        return problem_set(problem, LACKS, "rule ", rule->name);
    if (opening && opening->is_championship && !features->openings[opening - OPENINGS])
        return problem_set(problem, LACKS, "opening ", opening->name);
    return asked->fouls == FOULS_UNSTATED || features->fouls_lose ||
           problem_set(problem, LACKS, "term ", "fouls");
}
