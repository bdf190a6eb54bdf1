#include "tests/unit/server/simulation.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/random.h"
#include "tests/support/acts.h"

static struct random dice;

void simulate_seeds(uint64_t usual_count, void (*simulate)(uint64_t seed))
{
    const char *asked = getenv("SIMULATION_SEEDS");
    uint64_t seeds = asked ? strtoull(asked, NULL, 10) : usual_count;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        if (asked)
            fprintf(stderr, "seed %" PRIu64 "\n", seed);
        dice.state = seed;
        simulate(seed);
    }
}

int below(int limit)
{
    return random_below(&dice, limit);
}

const char *any_act(const struct match *match)
{
    return random_act_text(&match->game, &dice);
}
