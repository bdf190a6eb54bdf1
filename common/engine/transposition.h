/* The transposition table: what searches found, by the position's key. Threads may share it. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/random.h"
#include "common/engine/score.h"

enum bound { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT };

enum { NO_MOVE = -1, BUCKET_SIZE = 4 };

struct table_entry {
    int16_t score;
    int16_t estimate; /* the evaluation, without any search */
    int16_t move;
    int16_t depth;
    uint8_t bound;  /* enum bound */
    uint8_t lead;   /* how far the most promising move is ahead of the next */
    uint8_t danger; /* what the mover must answer, in the search's own terms; less than 64 */
};

/*
 * There is no lock. The tag has the half of the key that did not pick the bucket, mixed with the
 * numbers, so a slot that two threads wrote at once matches no key.
 */
struct slot {
    _Atomic uint64_t numbers;
    _Atomic uint64_t tag;
};

/* One cache line. */
struct bucket {
    struct slot slots[BUCKET_SIZE];
};

struct transposition_table {
    void *memory;
    struct bucket *buckets;
    size_t bucket_count;
    uint16_t age;
};

void transposition_init(struct transposition_table *table, size_t bytes);
void transposition_free(struct transposition_table *table);
void transposition_clear(struct transposition_table *table);

/* Marks all that is there as the first to be replaced. */
void transposition_age(struct transposition_table *table);

/* `ply` is the distance from the root, which forced scores count from. */
bool transposition_find(const struct transposition_table *table, uint64_t key, int ply,
                        struct table_entry *entry);
void transposition_store(struct transposition_table *table, uint64_t key, int ply,
                         struct table_entry entry);

/* Whether searching again to `depth` would be a waste. */
bool table_entry_settles(struct table_entry entry, int depth, int alpha, int beta);

static inline enum bound bound_of(int score, int alpha, int beta)
{
    return score >= beta ? BOUND_LOWER : score > alpha ? BOUND_EXACT : BOUND_UPPER;
}

static inline struct bucket *transposition_bucket(const struct transposition_table *table,
                                                  uint64_t key)
{
    return &table->buckets[(key >> 32) * table->bucket_count >> 32];
}

static inline uint64_t scramble(uint64_t number)
{
    return random_next(&(struct random){number});
}

/* A position's key is the exclusive or of its transposition_base_key() and a stone_key() for each
 * stone. */
static inline uint64_t stone_key(int index, enum side side)
{
    return scramble((uint64_t)index * 2 + side);
}

uint64_t transposition_base_key(const struct game *game);
