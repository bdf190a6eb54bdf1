/*
 * Local games that were left, or cut short by a crash. A running client holds a lock on its game,
 * so that no other takes it up.
 */
#pragma once

#include <time.h>

#include "client/saved/rows.h"
#include "common/match/local.h"

enum { UNFINISHED_GAMES_KEPT = 100 };

struct unfinished_game {
    int64_t number; /* of its row */
    time_t saved;
    struct computer computer;
    enum seat first_player; /* where the person, or the first of the two, sits */
    struct match match;
};

/* A hold on one row. Start it zeroed. */
struct unfinished_hold {
    int64_t number; /* 0 while none is held */
    int lock_fd;
};

/* Visits the games that nobody is playing, newest first. False if the file or a row is damaged.
 * Locks belong to the process, so don't call it while you hold one. */
bool unfinished_each(void (*visit)(void *context, const struct unfinished_game *game),
                     void *context, struct problem *problem);

/* Takes hold of the game with that number, and reads it with its clock running from now. */
bool unfinished_take(struct unfinished_hold *hold, int64_t number, struct unfinished_game *game,
                     struct problem *problem);

/* Writes the held row, or a new one, whatever the game's own number. NULL removes the row. */
bool unfinished_store(struct unfinished_hold *hold, const struct unfinished_game *game,
                      struct problem *problem);

bool unfinished_remove(int64_t number, struct problem *problem);
void unfinished_release(struct unfinished_hold *hold);

/* The number of the newest game that can be taken, or 0. The problem may be set either way. */
int64_t unfinished_newest(struct problem *problem);

bool unfinished_parse(const char *row, struct unfinished_game *game, int64_t now_ms);
