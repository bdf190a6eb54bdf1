#include "common/base/random.h"
#include "common/tournament/matching.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(matching);

enum { MOST = 16, SCALE = 1 << 20 };

struct sample {
    struct graph graph;
    bool joined[MOST][MOST];
    struct cost costs[MOST][MOST];
};

static bool edge_cost(const struct graph *graph, int a, int b, struct cost *cost)
{
    const struct sample *sample = (const struct sample *)graph;
    *cost = sample->costs[a][b];
    return sample->joined[a][b];
}

static int64_t as_number(struct cost cost)
{
    return (cost.tiers[0] * SCALE + cost.tiers[1]) * SCALE + cost.tiers[2];
}

/* Tries every matching of the vertices in the set. -1 if there is none. */
static int64_t brute_force(const struct sample *sample, unsigned set, int64_t known[])
{
    if (!set)
        return 0;
    if (known[set])
        return known[set] - 2;
    int first = __builtin_ctz(set);
    int64_t best = -1;
    for (int mate = first + 1; mate < sample->graph.vertices; mate++) {
        if (!(set >> mate & 1) || !sample->joined[first][mate])
            continue;
        int64_t rest = brute_force(sample, set ^ 1U << first ^ 1U << mate, known);
        int64_t total = rest + as_number(sample->costs[first][mate]);
        if (rest >= 0 && (best < 0 || total < best))
            best = total;
    }
    known[set] = best + 2;
    return best;
}

/* Points in a plane cluster, which makes blossoms within blossoms; narrow ranges make ties. */
static void make_sample(struct sample *sample, struct random *random)
{
    static const int ranges[] = {1, 2, 4, 30, 1000};
    int count = random_below(random, MOST + 1), density = 15 + random_below(random, 100);
    bool is_plane = random_below(random, 2);
    int x[MOST], y[MOST], range[COST_TIERS];
    for (int i = 0; i < COST_TIERS; i++)
        range[i] = ranges[random_below(random, COUNT_OF(ranges))];
    *sample = (struct sample){.graph = {count, edge_cost}};
    for (int a = 0; a < count; a++) {
        x[a] = random_below(random, 100);
        y[a] = random_below(random, 100);
        for (int b = 0; b < a; b++) {
            struct cost cost;
            for (int i = 0; i < COST_TIERS; i++)
                cost.tiers[i] = random_below(random, range[i]);
            if (is_plane)
                cost.tiers[0] = abs(x[a] - x[b]) + abs(y[a] - y[b]);
            sample->costs[a][b] = sample->costs[b][a] = cost;
            sample->joined[a][b] = sample->joined[b][a] = random_below(random, 100) < density;
        }
    }
}

Test(matching, is_as_cheap_as_brute_force_finds_and_fails_only_when_it_does)
{
    static struct sample sample;
    struct random random = {1};
    int found = 0, graphs = 20000;
    for (int i = 0; i < graphs; i++) {
        make_sample(&sample, &random);
        int count = sample.graph.vertices, mates[MOST];
        int64_t *known = calloc((size_t)1 << count, sizeof *known);
        int64_t best = brute_force(&sample, (1U << count) - 1, known);
        free(known);
        CHECK(matching_find(&sample.graph, mates) == (best >= 0), "graph %d", i);
        if (best < 0)
            continue;
        int64_t total = 0;
        for (int a = 0; a < count; a++) {
            CHECK(mates[mates[a]] == a && sample.joined[a][mates[a]], "graph %d", i);
            total += as_number(sample.costs[a][mates[a]]);
        }
        CHECK(total == 2 * best, "graph %d", i);
        found++;
    }
    CHECK(found > graphs / 4 && found < graphs * 3 / 4, "%d", found);
}
