/* Days off: while an account is away, its clocks in slow games stand. */
#pragma once

#include "server/games/table.h"

#define DAYS_OFF_A_YEAR 30

/* At start-up, with the database to itself. */
void away_open(struct tables *tables, struct db *db);
void away_close(struct tables *tables);

/*
 * Before a step of a slow game. It tells the match how long each player is still away, and adds to
 * the running turn what its seat is owed: the change in that since the turn began.
 */
void away_update_clock(struct table *table);

/* It must stay in memory until it is done. */
struct away_request {
    int64_t account;
    int64_t wanted_ms; /* from now; or -1, only to ask */
    void (*done)(struct away_request *request, const struct refusal *refusal);
    int64_t left_ms; /* for `done`: what the year still holds */
    int64_t until_s; /* likewise: a Unix time, or 0 if they aren't away */
};

void away_submit(struct tables *tables, struct away_request *request);

/* As days are shown: to a hundredth, and never more than there are. */
double away_days(int64_t duration_ms);
