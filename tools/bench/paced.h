/*
 * The time from a player's write to its arrival in the opponent's socket, in games that take turns
 * to move at an even pace. The pace doesn't ease when the server is slow.
 */
#pragma once

#include "tools/bench/games.h"
#include "tools/bench/nuisance.h"
#include "tools/bench/report.h"

/* Games move in turn, one in each slot of time: slot s has move s / count + 1 of game s % count. */
struct paced {
    struct games games;
    int interval_ms; /* between two moves of a game */
    int64_t slots;   /* that have come due */
    int64_t first_slot, first_due_ns;
    int64_t *sent_ns; /* for each game, while a move is on its way; otherwise 0 */
    struct series latencies_ms, lateness_ms; /* of the latest paced_play() */
};

/* Seats the players. The struct must not move. */
void paced_open(struct paced *paced, const struct subject *server, int games, int interval_ms);
void paced_close(struct paced *paced);

/* Plays for that long or, with a storm, until it is over. Returns how long that was, in ms. */
double paced_play(struct paced *paced, int duration_ms, const struct nuisance *storm);
