/* Searches the history in the background for wins that the player missed, and keeps them as
 * puzzles. */
#pragma once

#include "client/engine/live_review.h"
#include "client/saved/rows.h"
#include "common/match/match.h"

#define NO_OWN_PUZZLES "No missed win has turned up in the games that you finished here."

struct missed_wins {
    int found_count;
    struct problem problem; /* why it had to stop; or empty */

    struct saved_rows games; /* that are still to be searched; the last is in hand */
    struct live_review *review;
    bool has_game;
    struct match match;
    enum seat player;
};

void missed_wins_start(struct missed_wins *search, struct event_base *base);
void missed_wins_stop(struct missed_wins *search);

/* Call it whenever the loop has run. Returns how many games are left. */
int missed_wins_update(struct missed_wins *search);
