#include "common/engine/transposition.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/platform/memory.h"

void transposition_init(struct transposition_table *table, size_t bytes)
{
    size_t line = sizeof(struct bucket);
    *table = (struct transposition_table){.bucket_count = bytes / line, .age = 1};
    /* Unlike aligned_alloc() and memset(), this leaves pages untouched until they are needed. */
    table->memory = xcalloc(table->bucket_count + 1, line);
    table->buckets = (void *)((char *)table->memory + line - (uintptr_t)table->memory % line);
    memory_prefer_huge_pages(table->buckets, table->bucket_count * line);
}

void transposition_free(struct transposition_table *table)
{
    free(table->memory);
}

void transposition_clear(struct transposition_table *table)
{
    memset(table->buckets, 0, table->bucket_count * sizeof(struct bucket));
    table->age = 1;
}

void transposition_age(struct transposition_table *table)
{
    table->age = (uint16_t)(table->age % UINT16_MAX + 1);
}

/* In the table, a forced score counts from its own position. */
static int16_t shift_score(int score, int plies)
{
    return (int16_t)(score_is_win(score)    ? score + plies
                     : score_is_loss(score) ? score - plies
                                            : score);
}

/* A slot's two words, as they were at one moment. */
struct contents {
    union {
        uint64_t numbers;
        struct {
            int16_t score, estimate, move, depth;
        };
    };
    union {
        uint64_t tag;
        struct {
            uint32_t check;
            uint16_t age; /* 0 for an empty one */
            uint8_t lead;
            uint8_t danger_and_bound;
        };
    };
};

enum { BOUND_BITS = 2 };

static struct contents read_slot(struct slot *slot)
{
    return (struct contents){.numbers = atomic_load_explicit(&slot->numbers, memory_order_relaxed),
                             .tag = atomic_load_explicit(&slot->tag, memory_order_relaxed)};
}

static uint32_t check_for(uint64_t key, uint64_t numbers)
{
    return (uint32_t)(key ^ numbers * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static bool holds(struct contents contents, uint64_t key)
{
    return contents.check == check_for(key, contents.numbers) && contents.age != 0;
}

bool transposition_find(const struct transposition_table *table, uint64_t key, int ply,
                        struct table_entry *entry)
{
    struct slot *slots = transposition_bucket(table, key)->slots;
    for (int i = 0; i < BUCKET_SIZE; i++) {
        struct contents found = read_slot(&slots[i]);
        if (!holds(found, key))
            continue;
        *entry = (struct table_entry){.score = shift_score(found.score, -ply),
                                      .estimate = found.estimate,
                                      .move = found.move,
                                      .depth = found.depth,
                                      .bound = found.danger_and_bound % (1 << BOUND_BITS),
                                      .lead = found.lead,
                                      .danger = found.danger_and_bound >> BOUND_BITS};
        return true;
    }
    return false;
}

static int worth(const struct transposition_table *table, struct contents contents)
{
    if (contents.age == 0)
        return INT_MIN;
    return contents.depth - 4 * PLY * (uint16_t)(table->age - contents.age);
}

static struct slot *find_victim(const struct transposition_table *table, uint64_t key)
{
    struct slot *slots = transposition_bucket(table, key)->slots;
    struct slot *victim = slots;
    int least = INT_MAX;
    for (int i = 0; i < BUCKET_SIZE; i++) {
        struct contents contents = read_slot(&slots[i]);
        if (holds(contents, key))
            return &slots[i];
        victim = worth(table, contents) < least ? &slots[i] : victim;
        least = min_int(least, worth(table, contents));
    }
    return victim;
}

void transposition_store(struct transposition_table *table, uint64_t key, int ply,
                         struct table_entry entry)
{
    struct contents contents = {.score = shift_score(entry.score, ply),
                                .estimate = entry.estimate,
                                .move = entry.move,
                                .depth = entry.depth,
                                .age = table->age,
                                .lead = entry.lead,
                                .danger_and_bound =
                                    (uint8_t)(entry.danger << BOUND_BITS | entry.bound)};
    contents.check = check_for(key, contents.numbers);
    struct slot *victim = find_victim(table, key);
    atomic_store_explicit(&victim->numbers, contents.numbers, memory_order_relaxed);
    atomic_store_explicit(&victim->tag, contents.tag, memory_order_relaxed);
}

bool table_entry_settles(struct table_entry entry, int depth, int alpha, int beta)
{
    bool at_least = entry.bound & BOUND_LOWER;
    bool at_most = entry.bound & BOUND_UPPER;
    if ((at_least && score_is_win(entry.score)) || (at_most && score_is_loss(entry.score)))
        return at_least == at_most || (at_least ? entry.score >= beta : entry.score <= alpha);
    return entry.depth >= depth && beta - alpha == 1 && (entry.score >= beta ? at_least : at_most);
}

uint64_t transposition_base_key(const struct game *game)
{
    struct variant variant = game->variant;
    const struct rule *rule = variant.rule;
    /* Whose turn it is follows from the stones, unless the position was set up. */
    int stones = board_stone_count(&game->board);
    const int facts[] = {
        variant.width,           variant.height,          variant.k,
        (int)rule->wins[SIDE_O], (int)rule->wins[SIDE_X], (int)rule->family,
        rule->stones_per_turn,   game_ply(game) - stones,
    };
    uint64_t key = 0;
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        key = scramble(key + (uint64_t)facts[i]);
    return key;
}
