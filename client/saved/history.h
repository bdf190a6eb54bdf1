/* What the menu remembers: the games that were played here, servers, and whether the bell is on. */
#pragma once

#include <time.h>

#include "client/net/target.h"
#include "client/saved/ledger.h"
#include "common/match/match.h"

enum { HISTORY_GAMES_KEPT = 500, RECENT_SERVERS_KEPT = 8 };

/* Tells a game's row from all others: when it ended, and in which process. */
struct history_key {
    char text[48];
};

struct history_key history_new_key(void);

/* A NULL match removes the row. */
bool history_store(const struct history_key *key, const struct match *match,
                   struct problem *problem);

bool history_read(struct ledger *history, struct problem *problem);
bool history_parse(const char *row, struct match *match, time_t *ended);

/* Rows of HOST:PORT, oldest first. These are conveniences, so failing to keep one is no error. */
void recent_servers_read(struct ledger *servers);
void recent_servers_add(const struct target *target);

bool bell_setting_read(void);
void bell_setting_store(bool on);
