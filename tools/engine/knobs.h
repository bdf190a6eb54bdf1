/*
 * Tunes the engine's TUNABLE constants all at once (SPSA): in each game, every constant is a step
 * higher for one side and a step lower for the other, and then moves a little the winner's way.
 */
#pragma once

#include "common/base/random.h"
#include "common/rules/board.h"

enum { MAX_KNOBS = 64 };

struct knob {
    const char *name; /* up to the '=' */
    int *variable;
    double value;
    double least;
    double step; /* for o; its sign is drawn for each game */
};

struct knobs {
    int64_t pace; /* how far a game moves a value, in thousandths of its step */
    int count;
    struct knob all[MAX_KNOBS];
};

/* Takes NAME=STEP or NAME[INDEX]=STEP, and exits on anything else. */
void knobs_add(struct knobs *knobs, const char *argument);

void knobs_shake(struct knobs *knobs, struct random *random);

/* Gives the engine this side's values, or with SIDE_NONE those in between. */
void knobs_set(const struct knobs *knobs, enum side side);

void knobs_follow(struct knobs *knobs, enum side winner);

/* To standard error. */
void knobs_print(const struct knobs *knobs);
