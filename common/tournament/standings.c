#include "common/tournament/standings.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/tournament/berger.h"

/*
 * What a player is worth to their opponents' tie-breaks. In a Swiss, the rounds after they left
 * count as draws, so that their leaving costs those opponents little.
 */
static int worth_of(const struct crosstable *table, int player)
{
    int round = table->rounds, drawn = 0;
    for (; table->system == SYSTEM_SWISS && round >= 1; round--) {
        const struct round_entry *entry = crosstable_at(table, player, round);
        if (outcome_is_played(entry->outcome) || outcome_is_free_point(entry->outcome) ||
            entry->outcome == OUTCOME_PENDING)
            break;
        drawn += entry->opponent == NOBODY ? POINT / 2 : 0;
    }
    return crosstable_score(table, player, round) + drawn;
}

/* In a Swiss, an unplayed round is a game against a dummy with one's own score, up to a cap. */
static int opposition(const struct crosstable *table, const int worths[], int own_score,
                      const struct round_entry *entry)
{
    bool has_opponent = entry->opponent != NOBODY;
    if (entry->outcome == OUTCOME_PENDING)
        return 0;
    if (table->system == SYSTEM_ROUND_ROBIN || outcome_is_played(entry->outcome))
        return has_opponent ? worths[entry->opponent] : 0;
    int cap = has_opponent ? worths[entry->opponent] : table->rounds * POINT / 2;
    return own_score < cap ? own_score : cap;
}

static struct place place_of(const struct crosstable *table, const int worths[], int player)
{
    struct place place = {.player = player,
                          .score = crosstable_score(table, player, table->rounds)};
    for (int round = 1; round <= table->rounds; round++) {
        const struct round_entry *entry = crosstable_at(table, player, round);
        int worth = opposition(table, worths, place.score, entry);
        place.buchholz += worth;
        place.sonneborn_berger += worth * outcome_score(entry->outcome);
        place.played += outcome_is_played(entry->outcome);
    }
    return place;
}

/* A place while it is being found. Each step orders those who are still tied by a new key. */
struct contender {
    struct place place;
    int key;
    int reach; /* in a direct encounter: the key, had they won every game that is missing */
};

static int by_key(const void *left, const void *right)
{
    const struct contender *a = left, *b = right;
    return a->key != b->key ? b->key - a->key : a->place.player - b->place.player;
}

typedef void tie_break(const struct crosstable *table, struct contender tied[], int count);

static void break_ties(const struct crosstable *table, struct contender all[], int count,
                       tie_break *apply)
{
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && all[end].place.rank == all[start].place.rank)
            end++;
        if (end - start > 1)
            apply(table, all + start, end - start);
    }
}

static void rank_by_key(struct contender tied[], int count)
{
    qsort(tied, (size_t)count, sizeof *tied, by_key);
    for (int i = 1; i < count; i++)
        tied[i].place.rank =
            tied[i].key == tied[i - 1].key ? tied[i - 1].place.rank : tied[0].place.rank + i;
}

static void by_score(const struct crosstable *table, struct contender tied[], int count)
{
    (void)table;
    for (int i = 0; i < count; i++)
        tied[i].key = tied[i].place.score;
    rank_by_key(tied, count);
}

static void by_buchholz(const struct crosstable *table, struct contender tied[], int count)
{
    (void)table;
    for (int i = 0; i < count; i++)
        tied[i].key = tied[i].place.buchholz;
    rank_by_key(tied, count);
}

static void by_sonneborn_berger(const struct crosstable *table, struct contender tied[], int count)
{
    (void)table;
    for (int i = 0; i < count; i++)
        tied[i].key = tied[i].place.sonneborn_berger;
    rank_by_key(tied, count);
}

/* Scores the games among these players. Returns whether all of those begun cycles are there. */
static bool score_among(const struct crosstable *table, struct contender tied[], int count)
{
    int length = berger_cycle_length(table->players);
    int due = (table->rounds + length - 1) / length * (count - 1);
    bool *is_tied = xcalloc((size_t)table->players, sizeof *is_tied);
    for (int i = 0; i < count; i++)
        is_tied[tied[i].place.player] = true;
    bool complete = true;
    for (int i = 0; i < count; i++) {
        int missing = due;
        tied[i].key = 0;
        for (int round = 1; round <= table->rounds; round++) {
            const struct round_entry *entry = crosstable_at(table, tied[i].place.player, round);
            if (entry->opponent != NOBODY && is_tied[entry->opponent] &&
                entry->outcome != OUTCOME_PENDING) {
                tied[i].key += outcome_score(entry->outcome);
                missing--;
            }
        }
        tied[i].reach = tied[i].key + missing * POINT;
        complete = complete && missing == 0;
    }
    free(is_tied);
    return complete;
}

/* With games missing, places only those at the top whom no result of them could catch. */
static void rank_the_uncatchable(struct contender tied[], int count)
{
    qsort(tied, (size_t)count, sizeof *tied, by_key);
    for (int leader = 0; leader < count; leader++) {
        for (int i = leader + 1; i < count; i++)
            if (tied[i].reach >= tied[leader].key)
                return;
        for (int i = leader + 1; i < count; i++)
            tied[i].place.rank++;
    }
}

static void by_direct_encounter(const struct crosstable *table, struct contender tied[], int count)
{
    if (score_among(table, tied, count))
        rank_by_key(tied, count);
    else
        rank_the_uncatchable(tied, count);
    if (tied[0].place.rank != tied[count - 1].place.rank)
        break_ties(table, tied, count, by_direct_encounter);
}

struct place *standings_compute(const struct crosstable *table)
{
    int count = table->players;
    int *worths = xcalloc((size_t)count, sizeof *worths);
    for (int player = 0; player < count; player++)
        worths[player] = worth_of(table, player);
    struct contender *all = xcalloc((size_t)count, sizeof *all);
    for (int player = 0; player < count; player++) {
        all[player].place = place_of(table, worths, player);
        all[player].place.rank = 1;
    }

    break_ties(table, all, count, by_score);
    break_ties(table, all, count,
               table->system == SYSTEM_SWISS ? by_buchholz : by_direct_encounter);
    break_ties(table, all, count, by_sonneborn_berger);

    struct place *places = xcalloc((size_t)count, sizeof *places);
    for (int i = 0; i < count; i++)
        places[i] = all[i].place;
    free(all);
    free(worths);
    return places;
}
