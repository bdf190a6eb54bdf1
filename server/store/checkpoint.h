/*
 * Keeps the journal short. No game needs an entry older than its latest checkpoint (journal.h), so
 * whatever is older than the oldest of those is trimmed. A game that falls far behind is asked for
 * a new checkpoint, so that it doesn't hold the trimming back.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "server/loop/later.h"
#include "server/store/store.h"

/* One game's. */
struct checkpoint {
    int64_t entry;
    bool is_due;         /* the game's next entry must be a checkpoint */
    struct later *owner; /* scheduled when it falls due */
    struct checkpoint *prev, *next;
};

struct checkpoints {
    struct store *store;
    struct checkpoint *oldest_first;
    int64_t count;
    int64_t first_entry; /* that the journal still holds */
    int64_t next_entry;
    int commits_since_trim;
};

/* Entries from `entry` on are kept for this game. */
void checkpoint_add(struct checkpoints *all, struct checkpoint *checkpoint, int64_t entry);

/* Does nothing if it wasn't added. */
void checkpoint_remove(struct checkpoints *all, struct checkpoint *checkpoint);

/* Call it after each commit of a game. */
void checkpoints_trim(struct checkpoints *all);
