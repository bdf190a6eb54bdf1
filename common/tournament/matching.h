/* The best way to pair off all the vertices of a graph: Edmonds's weighted blossom algorithm. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { COST_TIERS = 3 };

/*
 * A weight with its sign turned, so that the cheapest matching is the one of maximum weight. Costs
 * add tier by tier, and a later tier only breaks ties. Each is from 0 to 2^62 / vertices.
 */
struct cost {
    int64_t tiers[COST_TIERS];
};

struct graph {
    int vertices;
    /* False if they are not joined. The answer must not depend on their order. */
    bool (*edge_cost)(const struct graph *graph, int a, int b, struct cost *cost);
};

/* Gives every vertex a mate, at the least total cost. False if that can't be done.
 * It takes 24 bytes for each vertex squared. */
bool matching_find(const struct graph *graph, int mates[]);
