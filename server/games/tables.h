/* Setting up and shutting down the floor of games. */
#pragma once

#include "server/games/table.h"

struct tables_settings {
    int64_t grace_ms;
    int64_t max_deserted; /* see saved_game_set_deserted() */
};

void tables_open(struct tables *tables, const struct tables_settings *settings, struct store *store,
                 struct users *users);

/* Before tables_recover(). The observer must last until tables_close(). */
void tables_observe(struct tables *tables, struct observer *observer);

/* At start-up, with the database to itself: adjourns the unfinished games that it holds. */
void tables_recover(struct tables *tables, struct db *db);

/* No deadline falls after this. Changes that are in flight still finish. */
void tables_stop(struct tables *tables);

/* The store must be idle, and the players gone. */
void tables_close(struct tables *tables);
