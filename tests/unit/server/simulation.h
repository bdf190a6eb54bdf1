/* What the two simulations share. */
#pragma once

#include <stdint.h>

#include "common/base/macros.h"
#include "common/match/match.h"

/* Runs that many seeds. SIMULATION_SEEDS=500 runs more of them, and names each. */
void simulate_seeds(uint64_t usual_count, void (*simulate)(uint64_t seed));

/* From 0 to `limit` - 1, as the seed in hand decides. */
int below(int limit);

/* A legal act for whoever must act, as a command. */
const char *any_act(const struct match *match);

#define ONE_OF(...)                                                                                \
    ((const char *const[]){__VA_ARGS__}[below(COUNT_OF(((const char *const[]){__VA_ARGS__})))])
