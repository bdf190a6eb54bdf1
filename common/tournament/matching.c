/*
 * Each vertex has a price, and an edge's slack is its cost less the prices of its ends. No slack is
 * ever negative, and only edges with none are matched, which proves the matching cheapest.
 *
 * From each unmatched vertex grows a tree of such edges, whose levels are outer and inner by turns.
 * Outer prices rise and inner ones fall until one more edge has no slack. If that joins two trees,
 * the path between their roots is flipped, and they are gone. If it closes an odd cycle, that is
 * shrunk to one node, a blossom, which opens again should its own share of the price fall to zero.
 */
#include "common/tournament/matching.h"

#include <stdlib.h>

#include "common/base/alloc.h"

enum { NONE = -1 };

enum label { UNREACHED, OUTER, INNER };

struct edge {
    int from;
    int to;
};

/*
 * The edge with the least slack of those seen so far; `from` is NONE before the first. Once its far
 * end has left its tree, the slack is just a lower bound, and a new search can wait until it is
 * due.
 */
struct candidate {
    struct edge edge;
    struct cost slack;
    bool is_stale;
};

/* A vertex, or a blossom: a ring of an odd number of nodes. */
struct node {
    int parent;       /* the blossom that it is in */
    int prev, next;   /* in that blossom's ring */
    struct edge link; /* to `next` */
    int base;         /* the one vertex that isn't matched within it */

    int first;         /* a blossom's child that holds its base */
    int *nearest;      /* for each vertex outside a blossom, the one inside with the least slack */
    struct cost share; /* what a blossom adds to the price of its vertices */

    enum label label;
    int root;
    struct edge entry;         /* from its parent in the tree */
    struct candidate to_outer; /* of an outer node: to another one */
    bool marked;
};

struct vertex {
    int top; /* the outermost node that holds it */
    struct cost price;
    struct candidate from_outer;
};

struct matcher {
    int count;
    struct cost *costs; /* by vertex and vertex; the first tier is NONE where there is no edge */
    int *mates;
    struct vertex *vertices;
    struct node *nodes; /* the vertices, then room for the blossoms */
};

static void add_times(struct cost *sum, const struct cost *cost, int factor)
{
    for (int i = 0; i < COST_TIERS; i++)
        sum->tiers[i] += factor * cost->tiers[i];
}

static int compare(const struct cost *a, const struct cost *b)
{
    for (int i = 0; i < COST_TIERS; i++)
        if (a->tiers[i] != b->tiers[i])
            return a->tiers[i] < b->tiers[i] ? -1 : 1;
    return 0;
}

static struct cost half_of(struct cost cost)
{
    for (int i = 0; i < COST_TIERS; i++)
        cost.tiers[i] /= 2;
    return cost;
}

static struct edge reversed(struct edge edge)
{
    return (struct edge){edge.to, edge.from};
}

static bool is_blossom(const struct matcher *matcher, int node)
{
    return node >= matcher->count;
}

static int top_of(const struct matcher *matcher, int vertex)
{
    return matcher->vertices[vertex].top;
}

/* Ties go by lot. That spreads the vertices over the trees, so little is lost when two are gone. */
static uint32_t lot_of(struct edge edge)
{
    return (uint32_t)(edge.from + 1) * (uint32_t)(2 * edge.to + 1) * 0x9e3779b1U;
}

static inline void consider_edge(const struct matcher *matcher, struct candidate *best,
                                 struct edge edge, const struct cost *cost)
{
    if (cost->tiers[0] == NONE)
        return;
    /* Costs are doubled, so that the slack between outer vertices can always be halved. */
    struct cost slack;
    for (int i = 0; i < COST_TIERS; i++)
        slack.tiers[i] = 2 * cost->tiers[i] - matcher->vertices[edge.from].price.tiers[i] -
                         matcher->vertices[edge.to].price.tiers[i];
    int order = best->edge.from == NONE ? -1 : compare(&slack, &best->slack);
    if (order < 0 || (order == 0 && (best->is_stale || lot_of(edge) < lot_of(best->edge))))
        *best = (struct candidate){edge, slack, false};
}

/* Offers the best edge from a node to a vertex outside it. */
static inline void consider(const struct matcher *matcher, struct candidate *best, int node, int to)
{
    int from = is_blossom(matcher, node) ? matcher->nodes[node].nearest[to] : node;
    if (from != NONE)
        consider_edge(matcher, best, (struct edge){from, to},
                      &matcher->costs[from * matcher->count + to]);
}

/* Looks along every edge of an outer node. */
static void scan(struct matcher *matcher, int node)
{
    struct candidate *to_outer = &matcher->nodes[node].to_outer;
    *to_outer = (struct candidate){.edge.from = NONE};
    for (int to = 0; to < matcher->count; to++) {
        struct vertex *vertex = &matcher->vertices[to];
        bool is_outer = matcher->nodes[vertex->top].label == OUTER;
        if (vertex->top != node)
            consider(matcher, is_outer ? to_outer : &vertex->from_outer, node, to);
    }
}

/* It reads the costs along the vertex's own row, which is far kinder to the cache. */
static void find_edge_from_outer(struct matcher *matcher, int vertex)
{
    struct candidate *best = &matcher->vertices[vertex].from_outer;
    *best = (struct candidate){.edge.from = NONE};
    for (int from = 0; from < matcher->count; from++)
        if (matcher->nodes[top_of(matcher, from)].label == OUTER)
            consider_edge(matcher, best, (struct edge){from, vertex},
                          &matcher->costs[vertex * matcher->count + from]);
}

static void attach(struct matcher *matcher, int node, enum label label, int root, struct edge entry)
{
    matcher->nodes[node].label = label;
    matcher->nodes[node].root = root;
    matcher->nodes[node].entry = entry;
    if (label == OUTER)
        scan(matcher, node);
}

static void set_top(struct matcher *matcher, int node, int top)
{
    if (!is_blossom(matcher, node)) {
        matcher->vertices[node].top = top;
        return;
    }
    int child = matcher->nodes[node].first;
    do {
        set_top(matcher, child, top);
        child = matcher->nodes[child].next;
    } while (child != matcher->nodes[node].first);
}

static int child_holding(const struct matcher *matcher, int blossom, int vertex)
{
    int node = vertex;
    while (matcher->nodes[node].parent != blossom)
        node = matcher->nodes[node].parent;
    return node;
}

/* A walk round a ring to its first child, in the direction that takes an even number of steps. */
struct walk {
    int node;
    bool forwards;
};

static struct walk walk_from(const struct matcher *matcher, int blossom, int child)
{
    struct walk walk = {child, false};
    for (int node = matcher->nodes[blossom].first; node != child; node = matcher->nodes[node].next)
        walk.forwards = !walk.forwards;
    return walk;
}

/* Returns the edge that it crossed. */
static struct edge take_step(const struct matcher *matcher, struct walk *walk)
{
    const struct node *left = &matcher->nodes[walk->node];
    walk->node = walk->forwards ? left->next : left->prev;
    return walk->forwards ? left->link : reversed(matcher->nodes[walk->node].link);
}

static void match(struct matcher *matcher, struct edge edge, int from_node, int to_node);

/* Matches a node's other vertices among themselves, so that this one is free to match outside. */
static void move_base(struct matcher *matcher, int node, int vertex)
{
    if (!is_blossom(matcher, node))
        return;
    int child = child_holding(matcher, node, vertex);
    move_base(matcher, child, vertex);
    struct walk walk = walk_from(matcher, node, child);
    while (walk.node != matcher->nodes[node].first) {
        take_step(matcher, &walk);
        int from_node = walk.node;
        struct edge edge = take_step(matcher, &walk);
        match(matcher, edge, from_node, walk.node);
    }
    matcher->nodes[node].first = child;
    matcher->nodes[node].base = vertex;
}

static void match(struct matcher *matcher, struct edge edge, int from_node, int to_node)
{
    move_base(matcher, from_node, edge.from);
    move_base(matcher, to_node, edge.to);
    matcher->mates[edge.from] = edge.to;
    matcher->mates[edge.to] = edge.from;
}

static int tree_parent(const struct matcher *matcher, int node)
{
    int from = matcher->nodes[node].entry.from;
    return from == NONE ? NONE : top_of(matcher, from);
}

/* Flips the path from this vertex to its root, so that it is free to match outside its tree. */
static void flip_path(struct matcher *matcher, int vertex)
{
    int outer = top_of(matcher, vertex);
    move_base(matcher, outer, vertex);
    for (int inner; (inner = tree_parent(matcher, outer)) != NONE;) {
        outer = tree_parent(matcher, inner);
        match(matcher, matcher->nodes[inner].entry, outer, inner);
    }
}

static bool is_outer_in(const struct matcher *matcher, int vertex, const int roots[2])
{
    const struct node *top = &matcher->nodes[top_of(matcher, vertex)];
    return top->label == OUTER && (top->root == roots[0] || top->root == roots[1]);
}

static void drop_trees(struct matcher *matcher, const int roots[2])
{
    for (int i = 0; i < matcher->count; i++) {
        struct candidate *from_outer = &matcher->vertices[i].from_outer;
        struct node *top = &matcher->nodes[top_of(matcher, i)];
        if (is_outer_in(matcher, i, roots))
            *from_outer = (struct candidate){.edge = {i, i}, .is_stale = true};
        else if (top->label == OUTER && top->to_outer.edge.from != NONE)
            top->to_outer.is_stale |= is_outer_in(matcher, top->to_outer.edge.to, roots);
        else if (top->label != OUTER && from_outer->edge.from != NONE)
            from_outer->is_stale |= is_outer_in(matcher, from_outer->edge.from, roots);
    }
    for (int i = 0; i < matcher->count; i++) {
        struct node *top = &matcher->nodes[top_of(matcher, i)];
        if (top->root == roots[0] || top->root == roots[1])
            top->label = UNREACHED;
    }
}

static int root_of(const struct matcher *matcher, int vertex)
{
    return matcher->nodes[top_of(matcher, vertex)].root;
}

static void augment(struct matcher *matcher, struct edge edge)
{
    flip_path(matcher, edge.from);
    flip_path(matcher, edge.to);
    matcher->mates[edge.from] = edge.to;
    matcher->mates[edge.to] = edge.from;
    drop_trees(matcher, (int[]){root_of(matcher, edge.from), root_of(matcher, edge.to)});
}

static void grow(struct matcher *matcher, struct edge edge)
{
    int root = root_of(matcher, edge.from);
    int inner = top_of(matcher, edge.to);
    int base = matcher->nodes[inner].base;
    int mate = matcher->mates[base];
    attach(matcher, inner, INNER, root, edge);
    attach(matcher, top_of(matcher, mate), OUTER, root, (struct edge){base, mate});
}

static void mark_to_root(struct matcher *matcher, int node, bool marked)
{
    for (; node != NONE; node = tree_parent(matcher, node))
        matcher->nodes[node].marked = marked;
}

static int common_ancestor(struct matcher *matcher, int a, int b)
{
    mark_to_root(matcher, a, true);
    while (!matcher->nodes[b].marked)
        b = tree_parent(matcher, b);
    mark_to_root(matcher, a, false);
    return b;
}

static void add_to_ring(struct matcher *matcher, int blossom, struct edge link)
{
    int node = top_of(matcher, link.from);
    int next = top_of(matcher, link.to);
    matcher->nodes[node].parent = blossom;
    matcher->nodes[node].link = link;
    matcher->nodes[node].next = next;
    matcher->nodes[next].prev = node;
}

/* A blossom's prices all change together, so this holds for as long as it lasts. */
static void find_nearest(struct matcher *matcher, int blossom)
{
    struct node *node = &matcher->nodes[blossom];
    node->nearest = xcalloc((size_t)matcher->count, sizeof *node->nearest);
    for (int to = 0; to < matcher->count; to++) {
        if (top_of(matcher, to) == blossom)
            continue;
        struct candidate best = {.edge.from = NONE};
        int child = node->first;
        do {
            consider(matcher, &best, child, to);
            child = matcher->nodes[child].next;
        } while (child != node->first);
        node->nearest[to] = best.edge.from;
    }
}

/* Makes a blossom of the cycle that this edge between outer nodes closes. */
static void shrink(struct matcher *matcher, struct edge edge)
{
    struct node *nodes = matcher->nodes;
    int blossom = matcher->count;
    while (nodes[blossom].nearest)
        blossom++;
    int first = common_ancestor(matcher, top_of(matcher, edge.from), top_of(matcher, edge.to));
    nodes[blossom] = (struct node){.parent = NONE, .first = first, .base = nodes[first].base};

    for (int node = top_of(matcher, edge.from); node != first; node = tree_parent(matcher, node))
        add_to_ring(matcher, blossom, nodes[node].entry);
    add_to_ring(matcher, blossom, edge);
    for (int node = top_of(matcher, edge.to); node != first; node = tree_parent(matcher, node))
        add_to_ring(matcher, blossom, reversed(nodes[node].entry));

    set_top(matcher, blossom, blossom);
    find_nearest(matcher, blossom);
    attach(matcher, blossom, OUTER, nodes[first].root, nodes[first].entry);
}

/* Opens an inner blossom. The even path through it stays in the tree. */
static void expand(struct matcher *matcher, int blossom)
{
    struct node *node = &matcher->nodes[blossom];
    struct walk walk = walk_from(matcher, blossom, child_holding(matcher, blossom, node->entry.to));
    int child = node->first;
    do {
        matcher->nodes[child].parent = NONE;
        matcher->nodes[child].label = UNREACHED;
        set_top(matcher, child, child);
        child = matcher->nodes[child].next;
    } while (child != node->first);

    attach(matcher, walk.node, INNER, node->root, node->entry);
    for (enum label label = OUTER; walk.node != node->first;
         label = label == OUTER ? INNER : OUTER) {
        struct edge edge = take_step(matcher, &walk);
        attach(matcher, walk.node, label, node->root, edge);
    }
    free(node->nearest);
    node->nearest = NULL;
}

/* In order of preference, when several come at once. */
enum event_kind { AUGMENT, STALE_OUTER, GROW, STALE_UNREACHED, EXPAND, SHRINK, STUCK };

struct event {
    enum event_kind kind;
    struct cost change; /* of the prices, until it happens */
    struct edge edge;
};

static void keep_sooner(struct event *soonest, enum event_kind kind, const struct cost *change,
                        struct edge edge)
{
    int order = soonest->kind == STUCK ? -1 : compare(change, &soonest->change);
    if (order < 0 || (order == 0 && kind < soonest->kind))
        *soonest = (struct event){kind, *change, edge};
}

/* Among equals, the first from `start`: always beginning at 0 would search the same dead ends. */
static struct event next_event(const struct matcher *matcher, int start)
{
    struct event event = {.kind = STUCK};
    for (int step = start; step < start + matcher->count; step++) {
        int i = step < matcher->count ? step : step - matcher->count;
        const struct vertex *vertex = &matcher->vertices[i];
        const struct node *top = &matcher->nodes[vertex->top];
        if (top->label == UNREACHED && vertex->from_outer.edge.from != NONE) {
            keep_sooner(&event, vertex->from_outer.is_stale ? STALE_UNREACHED : GROW,
                        &vertex->from_outer.slack, vertex->from_outer.edge);
        } else if (top->base != i) {
            continue; /* each node once */
        } else if (top->label == INNER && is_blossom(matcher, vertex->top)) {
            keep_sooner(&event, EXPAND, &top->share, top->entry);
        } else if (top->label == OUTER && top->to_outer.edge.from != NONE) {
            struct cost change = half_of(top->to_outer.slack);
            bool is_cycle = root_of(matcher, top->to_outer.edge.to) == top->root;
            keep_sooner(&event,
                        top->to_outer.is_stale ? STALE_OUTER
                        : is_cycle             ? SHRINK
                                               : AUGMENT,
                        &change, top->to_outer.edge);
        }
    }
    return event;
}

static void change_prices(struct matcher *matcher, const struct cost *change)
{
    if (compare(change, &(struct cost){{0}}) == 0)
        return;
    for (int i = 0; i < matcher->count; i++) {
        struct vertex *vertex = &matcher->vertices[i];
        struct node *top = &matcher->nodes[vertex->top];
        if (top->label == UNREACHED) {
            if (vertex->from_outer.edge.from != NONE)
                add_times(&vertex->from_outer.slack, change, -1);
            continue;
        }
        int sign = top->label == OUTER ? 1 : -1;
        add_times(&vertex->price, change, sign);
        if (top->base != i)
            continue;
        add_times(&top->share, change, sign);
        if (top->label == OUTER && top->to_outer.edge.from != NONE)
            add_times(&top->to_outer.slack, change, -2);
    }
}

static bool match_all(struct matcher *matcher)
{
    for (int i = 0; i < matcher->count; i++)
        scan(matcher, i);
    for (int unmatched = matcher->count, start = 0; unmatched > 0;) {
        struct event event = next_event(matcher, start);
        change_prices(matcher, &event.change);
        switch (event.kind) {
        case AUGMENT:
            augment(matcher, event.edge);
            unmatched -= 2;
            break;
        case STALE_OUTER:
            scan(matcher, top_of(matcher, event.edge.from));
            break;
        case STALE_UNREACHED:
            find_edge_from_outer(matcher, event.edge.to);
            break;
        case GROW:
            grow(matcher, event.edge);
            start = event.edge.to + 1;
            break;
        case EXPAND:
            expand(matcher, top_of(matcher, event.edge.to));
            break;
        case SHRINK:
            shrink(matcher, event.edge);
            break;
        case STUCK:
            return false;
        }
    }
    return true;
}

static struct cost *tabulate_costs(const struct graph *graph)
{
    int count = graph->vertices;
    struct cost *costs = xcalloc((size_t)count * (size_t)count, sizeof *costs);
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            if (a == b || !graph->edge_cost(graph, a, b, &costs[a * count + b]))
                costs[a * count + b].tiers[0] = NONE;
    return costs;
}

bool matching_find(const struct graph *graph, int mates[])
{
    int count = graph->vertices;
    struct matcher matcher = {
        .count = count,
        .costs = tabulate_costs(graph),
        .mates = mates,
        .vertices = xcalloc((size_t)count, sizeof *matcher.vertices),
        .nodes = xcalloc(2 * (size_t)count, sizeof *matcher.nodes),
    };
    for (int i = 0; i < count; i++) {
        mates[i] = NONE;
        matcher.vertices[i].top = i;
        matcher.nodes[i] =
            (struct node){.parent = NONE, .base = i, .label = OUTER, .root = i, .entry = {NONE, i}};
    }
    bool found = match_all(&matcher);
    for (int i = count; i < 2 * count; i++)
        free(matcher.nodes[i].nearest);
    free(matcher.costs);
    free(matcher.nodes);
    free(matcher.vertices);
    return found;
}
