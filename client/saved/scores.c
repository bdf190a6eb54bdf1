#include "client/saved/scores.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/line.h"
#include "common/wire/name.h"

static const struct ledger_file SCORES = {XDG_DATA, "scores", "scores"};

/* A row has the names without case and in byte order, so that a pair has one row. */
static char *key_of(const struct rivalry *rivalry, int *first)
{
    char *names[] = {name_key(rivalry->names[0]), name_key(rivalry->names[1])};
    *first = strcmp(names[0], names[1]) > 0;
    char *key = xasprintf("%s %s %s", rivalry->rule, names[*first], names[!*first]);
    free(names[0]);
    free(names[1]);
    return key;
}

static bool parse_counts(const char *text, int first, struct standing *standing)
{
    int64_t *counts[] = {&standing->wins[first], &standing->wins[!first], &standing->draws};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if ((i > 0 && *text++ != ' ') || !number_scan(&text, INT64_MAX / 2, counts[i]))
            return false;
    return !*text;
}

static bool look_up(const struct ledger *ledger, const struct rivalry *rivalry,
                    struct standing *standing, struct problem *problem)
{
    int first;
    char *key = key_of(rivalry, &first);
    const char *counts = ledger_get(ledger, key);
    struct standing stored = {0};
    bool good = !counts || parse_counts(counts, first, &stored) ||
                problem_set(problem, "the line \"%s\" of %s is damaged; mend or remove it", key,
                            ledger->path);
    if (good)
        *standing = stored;
    free(key);
    return good;
}

bool scores_read(const struct rivalry *rivalry, struct standing *standing, struct problem *problem)
{
    struct ledger ledger;
    bool good =
        ledger_read(&SCORES, &ledger, problem) && look_up(&ledger, rivalry, standing, problem);
    ledger_free(&ledger);
    return good;
}

struct addition {
    const struct rivalry *rivalry;
    enum seat winner;
    int count;
    struct standing *standing;
    struct problem *problem;
    bool done;
};

static void add(struct ledger *ledger, void *context)
{
    struct addition *addition = context;
    struct standing *standing = addition->standing;
    addition->done = look_up(ledger, addition->rivalry, standing, addition->problem);
    if (!addition->done)
        return;
    int64_t *count =
        addition->winner == SEAT_NONE ? &standing->draws : &standing->wins[addition->winner];
    *count = max64(0, *count + addition->count);

    int first;
    char *key = key_of(addition->rivalry, &first);
    char *counts = xasprintf("%" PRId64 " %" PRId64 " %" PRId64, standing->wins[first],
                             standing->wins[!first], standing->draws);
    ledger_set(ledger, key, counts);
    free(counts);
    free(key);
}

bool scores_add(const struct rivalry *rivalry, enum seat winner, int count,
                struct standing *standing, struct problem *problem)
{
    struct addition addition = {rivalry, winner, count, standing, problem, false};
    return ledger_update(&SCORES, add, &addition, problem) && addition.done;
}

bool scores_each(void (*visit)(void *context, const struct rivalry *rivalry,
                               const struct standing *standing),
                 void *context, struct problem *problem)
{
    struct ledger ledger;
    bool read = ledger_read(&SCORES, &ledger, problem);
    bool good = read;
    for (int i = ledger.count - 1; read && i >= 0; i--) {
        char *rest = ledger.rows[i];
        if (rest[0] == '#')
            continue;
        struct rivalry rivalry = {.rule = line_cut_word(&rest)};
        rivalry.names[0] = line_cut_word(&rest);
        rivalry.names[1] = line_cut_word(&rest);
        struct standing standing = {0};
        if (rivalry.names[1] && parse_counts(rest, 0, &standing))
            visit(context, &rivalry, &standing);
        else
            good = problem_set(problem, "a line of %s is damaged; mend or remove it", ledger.path);
    }
    ledger_free(&ledger);
    return good;
}
