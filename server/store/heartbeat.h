/*
 * While any game's clock runs, the time is stored every second. After a crash, that tells how long
 * each turn had lasted, so a restart gives nobody their thinking time back.
 */
#pragma once

#include "server/loop/timer.h"
#include "server/store/store.h"

/* "Uptime" is now_ms() on a scale that goes on from where the previous run left off. */
struct last_beat {
    int64_t uptime_ms;
    int64_t wall_s; /* 0 if there never was one */
};

struct heartbeat {
    struct store *store;
    struct timer timer;
    int64_t uptime_offset_ms;
    int64_t running_clocks; /* as committed */
    /* Games that the disk may wrongly show as running. A beat would charge them for no reason. */
    int64_t outdated_games;
};

/* At start-up, with the database to itself. */
struct last_beat heartbeat_open(struct heartbeat *heartbeat, struct store *store, struct db *db);

/* Adds these to the two counts. */
void heartbeat_count(struct heartbeat *heartbeat, int running_clocks, int outdated_games);

/* Stores a last beat. */
void heartbeat_stop(struct heartbeat *heartbeat);
