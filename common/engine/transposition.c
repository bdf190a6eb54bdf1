#include "common/engine/transposition.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

void transposition_init(struct transposition_table *table, size_t bytes)
{
    size_t line = sizeof(struct bucket);
    *table = (struct transposition_table){.bucket_count = bytes / line, .age = 1};
    /* Unlike aligned_alloc() and memset(), this leaves pages untouched until they are needed. */
    table->memory = xcalloc(table->bucket_count + 1, line);
    table->buckets = (void *)((char *)table->memory + line - (uintptr_t)table->memory % line);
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

static bool holds(const struct slot *slot, uint64_t key)
{
    return slot->check == (uint32_t)key && slot->age != 0;
}

bool transposition_find(const struct transposition_table *table, uint64_t key, int ply,
                        struct table_entry *entry)
{
    const struct slot *slots = transposition_bucket(table, key)->slots;
    for (int i = 0; i < BUCKET_SIZE; i++) {
        if (holds(&slots[i], key)) {
            *entry = slots[i].entry;
            entry->score = shift_score(entry->score, -ply);
            return true;
        }
    }
    return false;
}

static int worth(const struct transposition_table *table, const struct slot *slot)
{
    if (slot->age == 0)
        return INT_MIN;
    return slot->entry.depth - 4 * PLY * (uint16_t)(table->age - slot->age);
}

void transposition_store(struct transposition_table *table, uint64_t key, int ply,
                         struct table_entry entry)
{
    struct slot *slots = transposition_bucket(table, key)->slots;
    struct slot *victim = slots;
    for (int i = 0; i < BUCKET_SIZE && !holds(victim, key); i++)
        if (holds(&slots[i], key) || worth(table, &slots[i]) < worth(table, victim))
            victim = &slots[i];
    entry.score = shift_score(entry.score, ply);
    *victim = (struct slot){.check = (uint32_t)key, .entry = entry, .age = table->age};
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
