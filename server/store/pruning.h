/* Removing finished games. For the store's thread. */
#pragma once

#include "server/store/stored_game.h"

struct db;

/* A game that was void before both had acted tells nothing, and costs nothing to make. */
enum { SHORT_LIVED_S = 60 * 60, SHORT_LIVED_MAX = 1000 };

bool game_is_short_lived(const struct match *match);

/* Marks a game that has just ended as short-lived, and removes the oldest beyond the limit. */
void short_lived_add(struct db *db, int64_t id, int64_t now_s);

bool short_lived_are_due(struct db *db, int64_t now_s);
void short_lived_remove_due(struct db *db, int64_t now_s);

/* Where the removal of old games has got to. All but `ended_before_s` start at zero. */
struct pruning {
    int64_t ended_before_s;
    int64_t last_seen; /* a game's number */
    int64_t removed;
    bool is_done;
};

/* One step, which is short enough not to hold moves up. Returns the state after it. */
struct pruning pruning_step(struct db *db, struct pruning pruning);
