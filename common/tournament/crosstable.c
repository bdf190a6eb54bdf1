#include "common/tournament/crosstable.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"

static const char *const SYSTEM_NAMES[] = {
    [SYSTEM_ROUND_ROBIN] = "roundrobin", [SYSTEM_SWISS] = "swiss"};

void crosstable_init(struct crosstable *table, enum pairing_system system, int players, int rounds)
{
    size_t count = (size_t)players * (size_t)rounds;
    *table =
        (struct crosstable){system, players, rounds, xcalloc(count, sizeof(struct round_entry))};
    for (size_t i = 0; i < count; i++)
        table->entries[i].opponent = NOBODY;
}

void crosstable_free(struct crosstable *table)
{
    free(table->entries);
    *table = (struct crosstable){0};
}

void crosstable_set(struct crosstable *table, int round, struct pair pair, enum outcome opener,
                    enum outcome second)
{
    bool is_game = pair.second != NOBODY;
    *crosstable_at(table, pair.opener, round) =
        (struct round_entry){(int16_t)pair.second, is_game, opener};
    if (is_game)
        *crosstable_at(table, pair.second, round) =
            (struct round_entry){(int16_t)pair.opener, false, second};
}

int outcome_score(enum outcome outcome)
{
    if (outcome == OUTCOME_WIN || outcome_is_free_point(outcome))
        return POINT;
    return outcome == OUTCOME_DRAW || outcome == OUTCOME_HALF_BYE ? POINT / 2 : 0;
}

int crosstable_score(const struct crosstable *table, int player, int round)
{
    int score = 0;
    for (; round >= 1; round--)
        score += outcome_score(crosstable_at(table, player, round)->outcome);
    return score;
}

const char *pairing_system_name(enum pairing_system system)
{
    return SYSTEM_NAMES[system];
}

bool pairing_system_parse(const char *word, enum pairing_system *system)
{
    int index = keyword_find(word, SYSTEM_NAMES, COUNT_OF(SYSTEM_NAMES));
    if (index >= 0)
        *system = (enum pairing_system)index;
    return index >= 0;
}
