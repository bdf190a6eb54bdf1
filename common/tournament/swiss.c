/*
 * Players are the vertices of a graph. The absolute criteria decide which are joined, and the
 * quality criteria what each edge costs. With an odd number, one more vertex stands for the bye.
 */
#include "common/tournament/swiss.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/macros.h"
#include "common/tournament/matching.h"

/* How much a player is due one side, as FIDE's "colour preference". */
enum strength { INDIFFERENT, MILD, STRONG, ABSOLUTE };

/* Whether a player was paired outside their own score, and which way. */
enum drift { LEVEL, FLOATED_DOWN, FLOATED_UP };

struct candidate {
    int player;
    int seed; /* among those present */
    int score;
    int games;
    uint32_t openings; /* a bit for each game, the latest lowest: whether they opened it */
    int balance;       /* games opened, less the others */
    bool wants_to_open;
    enum strength strength;
    enum drift floats[2]; /* in the last round, and in the one before */
    bool may_have_bye;
    bool is_topscorer;  /* in the last round, with over half the possible points */
    int ideal_distance; /* down the ranking to their opponent: half their score group */
};

struct field {
    struct graph graph;
    int count;
    struct candidate *ranked;
    int players;
    bool *met; /* by player and player */
    int rounds;
    int bye_score; /* the one score that may have the bye */
};

/* Opponents further than this from the ideal one are all alike, which keeps large fields quick. */
enum { MAX_STRAY = 16 };

/* Criteria that share a tier are its digits. No round's total of a count reaches this. */
enum { COUNT_RADIX = SWISS_MAX_PLAYERS + 1 };
enum {
    GAP_RADIX = SWISS_MAX_PLAYERS / 2 * (SWISS_MAX_ROUNDS * POINT) * (SWISS_MAX_ROUNDS * POINT)
};
enum { ORDER_RADIX = 2 * SWISS_MAX_PLAYERS * MAX_STRAY * MAX_STRAY };

enum { TIER_SCORES, TIER_SIDES, TIER_ORDER };

static enum drift float_in(const struct crosstable *table, int player, int round)
{
    if (round < 1)
        return LEVEL;
    const struct round_entry *entry = crosstable_at(table, player, round);
    if (!outcome_is_played(entry->outcome))
        return outcome_score(entry->outcome) > 0 ? FLOATED_DOWN : LEVEL;
    int lead = crosstable_score(table, player, round - 1) -
               crosstable_score(table, entry->opponent, round - 1);
    return lead > 0 ? FLOATED_DOWN : lead < 0 ? FLOATED_UP : LEVEL;
}

static void find_preference(struct candidate *candidate)
{
    bool opened_last = candidate->openings & 1;
    bool repeated = candidate->games >= 2 && opened_last == (candidate->openings >> 1 & 1);
    int excess = abs(candidate->balance);
    bool by_balance = excess > 1 || (excess == 1 && !repeated);
    candidate->wants_to_open = by_balance ? candidate->balance < 0 : !opened_last;
    candidate->strength = excess > 1 || repeated ? ABSOLUTE
                          : excess == 1          ? STRONG
                          : candidate->games     ? MILD
                                                 : INDIFFERENT;
}

static void enter(struct field *field, const struct crosstable *table, int player,
                  bool is_last_round)
{
    struct candidate *candidate = &field->ranked[field->count];
    *candidate = (struct candidate){
        .player = player,
        .seed = field->count++,
        .score = crosstable_score(table, player, table->rounds),
        .floats = {float_in(table, player, table->rounds),
                   float_in(table, player, table->rounds - 1)},
        .may_have_bye = true,
    };
    candidate->is_topscorer = is_last_round && 2 * candidate->score > table->rounds * POINT;
    for (int round = 1; round <= table->rounds; round++) {
        const struct round_entry *entry = crosstable_at(table, player, round);
        if (outcome_is_free_point(entry->outcome))
            candidate->may_have_bye = false;
        if (!outcome_is_played(entry->outcome))
            continue;
        field->met[player * field->players + entry->opponent] = true;
        candidate->games++;
        candidate->openings = candidate->openings << 1 | entry->opens;
        candidate->balance += entry->opens ? 1 : -1;
    }
    find_preference(candidate);
}

static int by_rank(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return a->score != b->score ? b->score - a->score : a->player - b->player;
}

/* A group that starts at an odd place loses its first player to the one above. */
static void find_ideal_distances(struct field *field)
{
    for (int start = 0, end = 0; start < field->count; start = end) {
        while (end < field->count && field->ranked[end].score == field->ranked[start].score)
            end++;
        for (int i = start; i < end; i++)
            field->ranked[i].ideal_distance = (end - start - start % 2) / 2;
    }
}

static bool higher_opens(const struct candidate *high, const struct candidate *low)
{
    if (high->strength == INDIFFERENT && low->strength == INDIFFERENT)
        return high->seed % 2 == 0;
    if (high->strength != low->strength)
        return high->strength > low->strength ? high->wants_to_open : !low->wants_to_open;
    if (high->wants_to_open != low->wants_to_open)
        return high->wants_to_open;
    if (high->strength == ABSOLUTE && abs(high->balance) != abs(low->balance))
        return high->wants_to_open == (abs(high->balance) > abs(low->balance));
    for (int ago = 0; ago < high->games && ago < low->games; ago++)
        if ((high->openings ^ low->openings) >> ago & 1)
            return low->openings >> ago & 1;
    return high->wants_to_open;
}

/* How often, in the last round and in the one before, these two floated as they would now. */
static int64_t repeated_floats(const struct candidate *down, const struct candidate *up)
{
    int64_t repeats = 0;
    for (int ago = 0; ago < 2; ago++)
        repeats = repeats * COUNT_RADIX + (down->floats[ago] == FLOATED_DOWN) +
                  (up && up->floats[ago] == FLOATED_UP);
    return repeats;
}

static bool bye_cost(const struct field *field, int place, struct cost *cost)
{
    const struct candidate *candidate = &field->ranked[place];
    cost->tiers[TIER_SCORES] = field->rounds - candidate->games;
    cost->tiers[TIER_SIDES] = 0;
    cost->tiers[TIER_ORDER] = repeated_floats(candidate, NULL) * ORDER_RADIX +
                              (int64_t)(field->count - place) * MAX_STRAY * MAX_STRAY;
    return candidate->may_have_bye && candidate->score == field->bye_score;
}

static bool game_cost(const struct field *field, int high_place, int low_place, struct cost *cost)
{
    const struct candidate *high = &field->ranked[high_place], *low = &field->ranked[low_place];
    enum strength denied = high->wants_to_open != low->wants_to_open ? INDIFFERENT
                           : high->strength < low->strength          ? high->strength
                                                                     : low->strength;
    if (field->met[high->player * field->players + low->player] ||
        (denied == ABSOLUTE && !high->is_topscorer))
        return false;

    int64_t gap = high->score - low->score;
    int64_t stray = abs(low_place - high_place - (gap ? 0 : high->ideal_distance));
    stray = stray < MAX_STRAY ? stray : MAX_STRAY;
    cost->tiers[TIER_SCORES] = (gap * GAP_RADIX + gap * gap) * COUNT_RADIX;
    cost->tiers[TIER_SIDES] =
        ((denied == ABSOLUTE) * COUNT_RADIX + (denied >= MILD)) * COUNT_RADIX + (denied >= STRONG);
    cost->tiers[TIER_ORDER] =
        gap ? repeated_floats(high, low) * ORDER_RADIX + stray * MAX_STRAY : stray * stray;
    return true;
}

static bool edge_cost(const struct graph *graph, int a, int b, struct cost *cost)
{
    const struct field *field = CONTAINER_OF(graph, const struct field, graph);
    int high = a < b ? a : b, low = a < b ? b : a;
    return low == field->count ? bye_cost(field, high, cost) : game_cost(field, high, low, cost);
}

/* The bye goes to the lowest score that leaves everyone else pairable. */
static bool find_mates(struct field *field, int mates[])
{
    if (field->count % 2 == 0)
        return matching_find(&field->graph, mates);
    field->bye_score = -1;
    for (int place = field->count - 1; place >= 0; place--) {
        const struct candidate *candidate = &field->ranked[place];
        if (!candidate->may_have_bye || candidate->score == field->bye_score)
            continue;
        field->bye_score = candidate->score;
        if (matching_find(&field->graph, mates))
            return true;
    }
    return false;
}

static int list_pairs(const struct field *field, const int mates[], struct pair pairs[])
{
    int count = 0;
    for (int place = 0; place < field->count; place++) {
        if (mates[place] < place || mates[place] == field->count)
            continue;
        const struct candidate *high = &field->ranked[place], *low = &field->ranked[mates[place]];
        pairs[count++] = higher_opens(high, low) ? (struct pair){high->player, low->player}
                                                 : (struct pair){low->player, high->player};
    }
    if (field->count % 2)
        pairs[count++] = (struct pair){field->ranked[mates[field->count]].player, NOBODY};
    return count;
}

int swiss_pair(const struct crosstable *table, const bool present[], bool is_last_round,
               struct pair pairs[])
{
    size_t players = (size_t)table->players;
    struct field field = {
        .ranked = xcalloc(players, sizeof *field.ranked),
        .players = table->players,
        .met = xcalloc(players * players, sizeof *field.met),
        .rounds = table->rounds,
    };
    for (int player = 0; player < table->players; player++)
        if (present[player])
            enter(&field, table, player, is_last_round);
    qsort(field.ranked, (size_t)field.count, sizeof *field.ranked, by_rank);
    find_ideal_distances(&field);
    field.graph = (struct graph){field.count + field.count % 2, edge_cost};

    int *mates = xcalloc(players + 1, sizeof *mates);
    int count = find_mates(&field, mates) ? list_pairs(&field, mates, pairs) : 0;
    free(mates);
    free(field.met);
    free(field.ranked);
    return count;
}

/* While each has met under half the others, Dirac's theorem promises new opponents for all. */
int swiss_safe_rounds(int players)
{
    return (players + 1) / 2;
}
