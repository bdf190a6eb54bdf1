/* An engine for each test of a suite, and ways to ask it that need no clock. */
#pragma once

#include "common/engine/engine.h"

/* For SUITE's .init and .fini. */
void start_engine(void);
void stop_engine(void);

extern struct engine *engine;

struct engine_decision decide(const struct game *game, int level, uint64_t seed, int64_t nodes);

/* Checks each decision, and that a side that announced a forced win does not lose or draw. */
enum result play_out(struct game game, const struct opening *opening, const int levels[2],
                     uint64_t seed, int64_t nodes);

/* The percentage that `level` scores against `other`. They take turns to start. */
int score_against(const struct game *game, int level, int other, int games, int64_t nodes);
