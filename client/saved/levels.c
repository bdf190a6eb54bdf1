#include "client/saved/levels.h"

#include <stdlib.h>

#include "client/saved/rows.h"
#include "common/base/alloc.h"
#include "common/wire/name.h"

static const struct saved_file LEVELS = {XDG_DATA, "levels", .name = "levels"};

static char *key_of(const char *rule, const char *name)
{
    char *folded = name_key(name);
    char *key = xasprintf("%s %s", rule, folded);
    free(folded);
    return key;
}

bool levels_read(const char *rule, const char *name, enum level *level, struct problem *problem)
{
    struct saved_rows saved;
    char *key = key_of(rule, name);
    bool good = saved_rows_read(&LEVELS, &saved, problem);
    const char *word = good ? saved_rows_get(&saved, key) : NULL;
    if (word && !level_parse(word, level))
        good = problem_set(problem, "the line \"%s\" of %s is damaged; the next result replaces it",
                           key, saved.path);
    saved_rows_free(&saved);
    free(key);
    return good;
}

bool levels_store(const char *rule, const char *name, enum level level, struct problem *problem)
{
    char *key = key_of(rule, name);
    bool stored = saved_rows_store(&LEVELS, key, level_name(level), problem);
    free(key);
    return stored;
}
