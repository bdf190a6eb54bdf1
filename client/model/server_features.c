#include "client/model/server_features.h"

#include <stdio.h>
#include <string.h>

#include "common/wire/features.h"

#define LACKS "This server runs an older inarowd, which has no %s%s. Ask its host to update it."

/* Every server that knows `can` has tournaments. */
struct server_features server_features_read(const char *has)
{
    uint32_t listed = 0;
    for (size_t length; *has; has += length + (has[length] == ',')) {
        char word[32];
        length = strcspn(has, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, has);
        listed |= features_of_word(word);
    }
    return (struct server_features){.tournaments = true,
                                    .slow_games = listed & FEATURE_DAYS,
                                    .devices = listed & FEATURE_DEVICES,
                                    .listed = listed};
}

bool server_features_cover(const struct server_features *features, const struct asked_terms *asked,
                           struct problem *problem)
{
    if (asked->rule && features_of_word(asked->rule->name) & ~features->listed)
        return problem_set(problem, LACKS, "rule ", asked->rule->name);
    if (asked->opening && features_of_word(asked->opening->name) & ~features->listed)
        return problem_set(problem, LACKS, "opening ", asked->opening->name);
    return asked->fouls == FOULS_UNSTATED || features->listed & FEATURE_FOULS ||
           problem_set(problem, LACKS, "term ", "fouls");
}
