/*
 * Principal variation search over the most promising moves. Nothing short of five is taken for a
 * win, as a capture can break any row: fours and threes are played out, and answering them costs
 * little depth. A win is announced only when every free cell was tried against it.
 */
#include "common/engine/pente/search.h"

#include <string.h>

#include "common/base/alloc.h"
#include "common/engine/pente/judge.h"
#include "common/engine/ranking.h"

enum {
    HOPELESS = 10000, /* every move that was tried loses, but not all were tried */
    ROOT_WIDTH_PER_PLY = 8,
};

TUNABLE int FIELD_WIDTH = 6;
TUNABLE int FIELD_WIDTH_PER_PLY = 2;
TUNABLE int HOPELESS_WIDTH = 12;
TUNABLE int PRESSED_COST = 12;   /* of the answer to a three */
TUNABLE int LATE_REDUCTION = 18; /* for each doubling of the moves tried */
TUNABLE int KILLER_PRIORITY = 60;
TUNABLE int SURE_MARGIN = 40; /* the estimate stands for a search if it is this far above beta */
TUNABLE int SURE_MARGIN_PER_PLY = 123;

/* How far past the horizon these are still played. */
TUNABLE int LAST_ANSWER = -PLY / 2;
TUNABLE int LAST_CAPTURE = -2 * PLY;
TUNABLE int LAST_FOUR = -6 * PLY;

struct pente_search {
    struct field field;
    const struct search_params *params;
    int ply;
    int killers[MAX_PLY]; /* the move that last refuted a sibling */
};

enum move_set {
    MOVES_ALL,
    MOVES_DEFENCES, /* against a win with the next stone */
    MOVES_SHARP,    /* captures, and fours that come with more */
    MOVES_FOURS,    /* only the latter */
};

struct node {
    int depth;
    int alpha;
    int beta;
    enum move_set set;
    int best_score;
    int best_move;
};

struct pente_search *pente_search_new(void)
{
    return xcalloc(1, sizeof(struct pente_search));
}

/* The table may give NO_MOVE, or by rare chance another position's move. */
static bool is_free(const struct field *field, int index)
{
    return index >= FIELD_FIRST && index < field->end_index && field->cells[index].is_free;
}

static bool belongs_to(const struct field *field, int index, enum move_set set)
{
    union prospect own = field->cells[index].prospects[field->mover];
    switch (set) {
    case MOVES_ALL:
        return true;
    case MOVES_DEFENCES:
        return own.captures > 0 || field_wins_at(field, index, side_other(field->mover));
    case MOVES_SHARP:
        return own.captures > 0 || force_of(own) >= FORCE_FOUR_THREE;
    case MOVES_FOURS:
        return force_of(own) >= FORCE_FOUR_THREE;
    }
    return false;
}

/* The moves of the set whose priority is at least `least`, and below `limit`. */
static void rank_moves(const struct pente_search *search, enum move_set set, int least, int limit,
                       struct ranking *ranking)
{
    const struct field *field = &search->field;
    ranking->count = 0;
    for (int index = FIELD_FIRST; index < field->end_index; index++) {
        const struct field_cell *cell = &field->cells[index];
        bool is_idle = (cell->prospects[SIDE_O].packed | cell->prospects[SIDE_X].packed) == 0;
        if ((is_idle && (least > 0 || !cell->is_free)) || !belongs_to(field, index, set))
            continue;
        int priority = pente_priority(field, index);
        if (priority >= least && priority < limit)
            ranking_add(ranking, index,
                        priority + (index == search->killers[search->ply] ? KILLER_PRIORITY : 0));
    }
}

static int search_node(struct pente_search *search, int depth, int alpha, int beta);

static bool faces_three(const struct field *field)
{
    return field->totals[side_other(field->mover)].forces[FORCE_OPEN_FOUR] > 0;
}

static int cost_of(const struct field *field, const struct node *node)
{
    return node->set == MOVES_DEFENCES                    ? 0
           : node->set == MOVES_ALL && faces_three(field) ? PRESSED_COST
                                                          : PLY;
}

static void try_move(struct pente_search *search, struct node *node, int index, int rank)
{
    struct field *field = &search->field;
    int alpha = max_int(node->alpha, node->best_score);
    int depth = node->depth - cost_of(field, node);
    bool is_quiet = node->set == MOVES_ALL && !belongs_to(field, index, MOVES_SHARP);
    int reduction =
        is_quiet && depth > 0 ? (31 - __builtin_clz((unsigned)rank + 1)) * LATE_REDUCTION : 0;

    struct field_move move = field_play(field, index);
    search->ply++;
    int score = alpha + 1;
    if (reduction > 0 || (rank > 0 && node->beta > alpha + 1))
        score =
            -search_node(search, max_int(depth - reduction, min_int(depth, 0)), -alpha - 1, -alpha);
    if (score > alpha)
        score = -search_node(search, depth, -node->beta, -alpha);
    search->ply--;
    field_undo(field, &move);

    node->best_score = max_int(node->best_score, score);
    if (score > alpha)
        node->best_move = index;
}

/* Whether to try no more moves. Where they all lose, only a score that matters is proven. */
static bool has_tried_enough(const struct pente_search *search, struct node *node, int tried)
{
    if (node->best_score >= node->beta || score_is_win(node->best_score) ||
        search->params->limit->stopped)
        return true;
    if (node->set != MOVES_ALL)
        return false;
    if (node->best_score > -HOPELESS)
        return tried >= FIELD_WIDTH + max_int(node->depth, 0) * FIELD_WIDTH_PER_PLY / PLY;
    if (tried < HOPELESS_WIDTH || (node->alpha < -HOPELESS && score_is_loss(node->best_score)))
        return false;
    node->best_score = -HOPELESS;
    return true;
}

static void try_moves(struct pente_search *search, struct node *node)
{
    const struct field *field = &search->field;
    int first = node->best_move;
    int tried = 0;
    if (is_free(field, first) && belongs_to(field, first, node->set))
        try_move(search, node, first, tried++);

    /* Cells that do nothing are not even ranked, unless they are needed. */
    for (int pass = 0; pass < (node->set == MOVES_ALL ? 2 : 1); pass++) {
        struct ranking ranking;
        if (has_tried_enough(search, node, tried))
            return;
        rank_moves(search, node->set, pass == 0 ? 1 : 0, pass == 0 ? INT32_MAX : 1, &ranking);
        while (ranking.count > 0) {
            int index = ranking_take(&ranking).move;
            if (has_tried_enough(search, node, tried))
                return;
            if (index != first)
                try_move(search, node, index, tried++);
        }
    }
}

static enum move_set moves_to_try(const struct field *field, int depth)
{
    if (field_can_win(field, side_other(field->mover)))
        return MOVES_DEFENCES;
    if (depth > (faces_three(field) ? LAST_ANSWER : 0))
        return MOVES_ALL;
    return depth > LAST_CAPTURE ? MOVES_SHARP : MOVES_FOURS;
}

static bool has_sharp_move(const struct field *field, const struct node *node)
{
    const struct totals *totals = &field->totals[field->mover];
    return (node->set == MOVES_SHARP && totals->captures[1] + totals->captures[2] > 0) ||
           (node->depth > LAST_FOUR &&
            totals->forces[FORCE_FOUR_THREE] + totals->forces[FORCE_OPEN_FOUR] > 0);
}

/* Whether the estimate is enough. Past the horizon, the mover may also keep it by playing quietly.
 */
static bool is_clear_without_search(const struct field *field, struct node *node, int estimate)
{
    if (node->set == MOVES_DEFENCES)
        return false;
    if (node->set == MOVES_ALL)
        return node->beta - node->alpha == 1 && node->beta > -HOPELESS && !faces_three(field) &&
               estimate >= node->beta + SURE_MARGIN + SURE_MARGIN_PER_PLY * node->depth / PLY;
    node->best_score = estimate;
    return estimate >= node->beta || !has_sharp_move(field, node);
}

static int search_node(struct pente_search *search, int depth, int alpha, int beta)
{
    const struct field *field = &search->field;
    struct transposition_table *table = search->params->table;
    if (!search_limit_count_node(search->params->limit))
        return 0;
    if (field_can_win(field, field->mover))
        return SCORE_WIN - search->ply - 1;
    if (field->free_count == 0 || search->ply + 1 >= MAX_PLY)
        return 0;

    uint64_t key = field_key(field);
    struct table_entry known = {.move = NO_MOVE};
    if (transposition_find(table, key, search->ply, &known) &&
        table_entry_settles(known, depth, alpha, beta))
        return known.score;
    struct node node = {.depth = depth,
                        .alpha = alpha,
                        .beta = beta,
                        .set = moves_to_try(field, depth),
                        .best_score = -SCORE_INFINITE,
                        .best_move = known.move};
    int estimate = pente_estimate(field) + evaluation_noise(search->params, key);
    if (is_clear_without_search(field, &node, estimate))
        return estimate;

    try_moves(search, &node);
    if (search->params->limit->stopped)
        return 0;
    if (node.best_score >= beta)
        search->killers[search->ply] = node.best_move;
    transposition_store(
        table, key, search->ply,
        (struct table_entry){.score = (int16_t)node.best_score,
                             .move = (int16_t)node.best_move,
                             .depth = (int16_t)depth,
                             .bound = (uint8_t)bound_of(node.best_score, alpha, beta)});
    return node.best_score;
}

static int try_root_move(void *context, struct cell cell, int depth, int alpha, int beta)
{
    struct pente_search *search = context;
    struct field_move move = field_play(&search->field, field_index(cell));
    search->ply++;
    int score = -search_node(search, max_int(depth - PLY, 0), -beta, -alpha);
    search->ply--;
    field_undo(&search->field, &move);
    return score;
}

static void extend_line(void *context, struct engine_line *line)
{
    struct pente_search *search = context;
    struct field *field = &search->field;
    struct field_move moves[ENGINE_MAX_LINE] = {field_play(field, field_index(line->cells[0]))};
    struct table_entry known;
    while (line->count < ENGINE_MAX_LINE && !field_can_win(field, field->mover) &&
           transposition_find(search->params->table, field_key(field), line->count, &known) &&
           is_free(field, known.move)) {
        moves[line->count] = field_play(field, known.move);
        line->cells[line->count++] = field_cell_of(known.move);
    }
    for (int i = line->count - 1; i >= 0; i--)
        field_undo(field, &moves[i]);
}

struct engine_decision pente_search_run(struct pente_search *search,
                                        const struct search_params *params)
{
    search->params = params;
    search->ply = 0;
    memset(search->killers, 0, sizeof search->killers);
    field_set(&search->field, params->game);

    struct root root = {
        .params = params, .try_move = try_root_move, .extend_line = extend_line, .search = search};
    struct ranking ranking;
    bool tries_idle_cells = params->limit->request->is_analysis;
    rank_moves(search, moves_to_try(&search->field, PLY), !tries_idle_cells, INT32_MAX, &ranking);
    /* A blurred evaluation would pick nonsense from among a hundred moves. */
    while (ranking.count > 0 && root.count < ROOT_WIDTH_PER_PLY * params->max_depth) {
        int doublings = 31 - __builtin_clz((unsigned)root.count / 2 + 1);
        root_add(&root, field_cell_of(ranking_take(&ranking).move), doublings * LATE_REDUCTION);
    }
    root.is_partial = ranking.count > 0;
    return root_search(&root);
}
