#include "client/saved/scores.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/line.h"
#include "common/wire/name.h"

static const struct saved_file SCORES = {XDG_DATA, "scores", .name = "scores"};

/* A row has the names without case and in byte order, so that a pair has one row. */
static char *key_of(const struct pairing *pairing, int *first)
{
    char *names[] = {name_key(pairing->names[0]), name_key(pairing->names[1])};
    *first = strcmp(names[0], names[1]) > 0;
    char *key = xasprintf("%s %s %s", pairing->rule, names[*first], names[!*first]);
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

static bool look_up(const struct saved_rows *saved, const struct pairing *pairing,
                    struct standing *standing, struct problem *problem)
{
    int first;
    char *key = key_of(pairing, &first);
    const char *counts = saved_rows_get(saved, key);
    struct standing stored = {0};
    bool good = !counts || parse_counts(counts, first, &stored) ||
                problem_set(problem, "the line \"%s\" of %s is damaged; mend or remove it", key,
                            saved->path);
    if (good)
        *standing = stored;
    free(key);
    return good;
}

bool scores_read(const struct pairing *pairing, struct standing *standing, struct problem *problem)
{
    struct saved_rows saved;
    bool good =
        saved_rows_read(&SCORES, &saved, problem) && look_up(&saved, pairing, standing, problem);
    saved_rows_free(&saved);
    return good;
}

struct addition {
    const struct pairing *pairing;
    enum seat winner;
    int count;
    struct standing *standing;
    struct problem *problem;
    bool done;
};

static void add(struct saved_rows *saved, void *context)
{
    struct addition *addition = context;
    struct standing *standing = addition->standing;
    addition->done = look_up(saved, addition->pairing, standing, addition->problem);
    if (!addition->done)
        return;
    int64_t *count =
        addition->winner == SEAT_NONE ? &standing->draws : &standing->wins[addition->winner];
    *count = max64(0, *count + addition->count);

    int first;
    char *key = key_of(addition->pairing, &first);
    char *counts = xasprintf("%" PRId64 " %" PRId64 " %" PRId64, standing->wins[first],
                             standing->wins[!first], standing->draws);
    saved_rows_set(saved, key, counts);
    free(counts);
    free(key);
}

bool scores_add(const struct pairing *pairing, enum seat winner, int count,
                struct standing *standing, struct problem *problem)
{
    struct addition addition = {pairing, winner, count, standing, problem, false};
    return saved_rows_update(&SCORES, add, &addition, problem) && addition.done;
}

bool scores_each(void (*visit)(void *context, const struct pairing *pairing,
                               const struct standing *standing),
                 void *context, struct problem *problem)
{
    struct saved_rows saved;
    bool read = saved_rows_read(&SCORES, &saved, problem);
    bool good = read;
    for (int i = saved.count - 1; read && i >= 0; i--) {
        char *rest = saved.rows[i];
        if (rest[0] == '#')
            continue;
        struct pairing pairing = {.rule = line_cut_word(&rest)};
        pairing.names[0] = line_cut_word(&rest);
        pairing.names[1] = line_cut_word(&rest);
        struct standing standing = {0};
        if (pairing.names[1] && parse_counts(rest, 0, &standing))
            visit(context, &pairing, &standing);
        else
            good = problem_set(problem, "a line of %s is damaged; mend or remove it", saved.path);
    }
    saved_rows_free(&saved);
    return good;
}
