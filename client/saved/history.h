/* The finished games that were played here, local or online. */
#pragma once

#include <time.h>

#include "client/saved/rows.h"
#include "common/match/match.h"

enum { HISTORY_GAMES_KEPT = 500 };

/* Tells a game's row from all others: when it ended, and in which process. */
struct history_key {
    char text[48];
};

struct history_key history_new_key(void);

/* A NULL match removes the row. `you` is SEAT_NONE where two people shared the keyboard. */
bool history_store(const struct history_key *key, const struct match *match, enum seat you,
                   struct problem *problem);

bool history_read(struct saved_rows *history, struct problem *problem);
bool history_parse(const char *row, struct match *match, time_t *ended, enum seat *you);
