/*
 * Principal variation search. The network's ranking decides how deep each move is searched, and
 * answers to threats cost little or nothing, so lines of threes and fours run far beyond the
 * nominal depth. A position counts as lost only when every move has been tried and loses.
 */
#include "common/engine/five/search.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/engine/five/kernels/kernels.h"
#include "common/engine/five/ordering.h"
#include "common/engine/five/tuning.h"

enum {
    DECISIVE_SCORE = 500,
    HOPELESS_MARGIN = 200,
    MAX_LEAD = 192,
    FAR_BEHIND = 400,
};

struct five_search {
    struct network network;
    struct position position;
    struct pattern_library library;
    const struct search_params *params;
    struct experience experience;
};

/* A position that is being searched. */
struct node {
    int depth;
    int alpha;
    int beta;
    enum pressure pressure;
    struct table_entry known;
    int correction; /* to known.estimate */
    int best_score;
    int best_move;
};

struct five_search *five_search_new(void)
{
    struct five_search *search =
        must_have(aligned_alloc(alignof(struct five_search), sizeof *search));
    /* The rest is set for each search. Pages for depths that it never reaches stay untouched. */
    memset(&search->library, 0, sizeof search->library);
    return search;
}

static int search_node(struct five_search *search, int depth, int alpha, int beta);
static bool is_known_well_enough(const struct node *node, int *score);

static uint64_t key_after(const struct five_search *search, int move)
{
    return position_now(&search->position)->key ^ stone_key(move, search->position.mover);
}

/* Unless it is inlined, gcc takes it for a function with no effect, and drops the calls. */
static inline __attribute__((always_inline)) void prefetch(const struct five_search *search,
                                                           int move)
{
    __builtin_prefetch(transposition_bucket(search->params->table, key_after(search, move)));
}

static void play(struct five_search *search, int move)
{
    prefetch(search, move);
    position_play(&search->position, move);
}

static void undo(struct five_search *search)
{
    network_undo(&search->network);
    position_undo(&search->position);
}

static int win_in(const struct five_search *search, int plies)
{
    return SCORE_WIN - search->position.ply - plies;
}

/* With no defence left: any move, then the enemy's five, or its open four and five. */
static int score_without_moves(const struct five_search *search, enum pressure pressure)
{
    return pressure == PRESSURE_NONE ? 0 : -win_in(search, pressure == PRESSURE_FOUR ? 2 : 4);
}

/* A block costs no depth. */
static int answer_four(struct five_search *search, int depth, int alpha, int beta)
{
    struct position *position = &search->position;
    struct index_list blocks;
    tactics_list_moves(position, PRESSURE_FOUR, &blocks);
    int best = score_without_moves(search, PRESSURE_FOUR);
    for (int i = 0; i < blocks.count && best < beta; i++) {
        if (position_is_foul(position, position->mover, blocks.indexes[i]))
            continue;
        play(search, blocks.indexes[i]);
        best = max_int(best, -search_node(search, depth, -beta, -max_int(alpha, best)));
        undo(search);
    }
    return best;
}

static void order_moves(struct five_search *search, struct node *node, struct ordering *ordering)
{
    struct ordering_advice advice = {&search->network, &search->experience, search->params->limit};
    ordering_start(ordering, &search->position, node->pressure, node->known.danger, advice);
    node->known.lead = (uint8_t)min_int(ordering->lead, MAX_LEAD);
}

static bool is_on_main_line(const struct node *node)
{
    return node->beta - node->alpha > 1;
}

/* How far the estimate is below alpha. */
static int shortfall(const struct node *node)
{
    return clamp_int(node->alpha - node->known.estimate, -FAR_BEHIND, FAR_BEHIND);
}

static int reduction_per_lag(const struct node *node)
{
    int base = REDUCTION[node->known.danger] + max_int(node->depth, 0) * DEEP_REDUCTION / 256;
    base += base * shortfall(node) * BEHIND_PERCENT / (100 * FAR_BEHIND);
    return max_int(is_on_main_line(node) ? base * MAIN_LINE_PERCENT / 100 : base, 1);
}

/* For a move that is `lag` less promising than the best, with `rank` moves tried before it. */
static int reduction_for(const struct node *node, int lag, int rank)
{
    int doublings = 31 - __builtin_clz((unsigned)rank + 1);
    return lag * reduction_per_lag(node) / 256 + doublings * RANK_REDUCTION / 4;
}

/* The depth that a move uses up at the least. */
static int cost_of(const struct node *node)
{
    return max_int(COST[node->known.danger] - node->known.lead * LEAD_BONUS / MAX_LEAD, 1);
}

/* A move that is played only if the table's word on its position won't do. */
struct trial {
    int move;
    bool is_played;
};

static int search_after(struct five_search *search, struct trial *trial, int depth, int alpha,
                        int beta)
{
    if (!trial->is_played) {
        struct node next = {.depth = depth, .alpha = -beta, .beta = -alpha};
        next.correction =
            experience_correction(&search->experience, side_other(search->position.mover),
                                  trial->move, position_past_move(&search->position, 0));
        int score;
        if (transposition_find(search->params->table, key_after(search, trial->move),
                               search->position.ply + 1, &next.known) &&
            is_known_well_enough(&next, &score)) {
            search_limit_count_node(search->params->limit);
            return -score;
        }
        position_play(&search->position, trial->move);
        trial->is_played = true;
    }
    return -search_node(search, depth, -beta, -alpha);
}

static void try_move(struct five_search *search, struct node *node, int move, int reduction)
{
    if (position_is_foul(&search->position, search->position.mover, move))
        return;
    int alpha = max_int(node->alpha, node->best_score);
    bool is_first = node->best_score == -SCORE_INFINITE;
    int depth = node->depth - cost_of(node);

    /* The first move's entry is not in the cache yet, and playing the move hides the wait. */
    struct trial trial = {.move = move, .is_played = is_first};
    if (is_first)
        play(search, move);
    int score = alpha + 1;
    if (reduction > 0 && depth > 0 && !is_first)
        score = search_after(search, &trial, depth - reduction, alpha, alpha + 1);
    if (score > alpha && !is_first && node->beta > alpha + 1)
        score = search_after(search, &trial, depth, alpha, alpha + 1);
    if (score > alpha)
        score = search_after(search, &trial, depth, alpha, node->beta);
    if (trial.is_played)
        undo(search);

    node->best_score = max_int(node->best_score, score);
    if (score > alpha)
        node->best_move = move;
    if (node->pressure == PRESSURE_NONE)
        experience_note_trial(&search->experience, search->position.mover, move, depth,
                              score > alpha);
}

static bool is_settled(const struct five_search *search, const struct node *node)
{
    return node->best_score >= node->beta || score_is_win(node->best_score) ||
           search->params->limit->stopped;
}

/* How many losing moves to try before a node fails low without the proof that it is lost. */
static int move_count_limit(const struct node *node)
{
    bool needs_proof = is_on_main_line(node) || abs(node->alpha) > DECISIVE_SCORE ||
                       node->pressure != PRESSURE_NONE;
    return needs_proof ? INT_MAX
                       : MOVE_COUNT_BASE + max_int(node->depth, 0) * MOVE_COUNT_PER_PLY / PLY;
}

/* An attack leaves few answers, so it is cheap to look at; a lone four often just wastes one. */
static int lag_percent(const struct position *position, int move)
{
    const struct cell_state *state = &position->cells[move];
    if (state->threats[position->mover] >= THREAT_FOUR)
        return FOUR_PERCENT;
    return count_shapes(state->shapes[position->mover], SHAPE_OPEN_THREE) > 0 ? THREE_PERCENT : 100;
}

static void try_moves(struct five_search *search, struct node *node)
{
    /* The table's move often cuts off before the others are even listed. */
    int first = node->known.move;
    if (first != NO_MOVE && search->position.cells[first].is_free)
        try_move(search, node, first, 0);
    if (is_settled(search, node))
        return;

    struct ordering ordering;
    order_moves(search, node, &ordering);
    int most_reduction =
        node->depth + PRUNING_SLACK - max_int(shortfall(node), 0) * BEHIND_PRUNING / FAR_BEHIND;
    int far_lag = (max_int(most_reduction, 0) + 1) * 256 / reduction_per_lag(node);

    int tried = first != NO_MOVE;
    int refuted_lag = 0;
    for (enum batch batch = BATCH_LIKELY;
         batch <= BATCH_UNRATED && (batch == BATCH_LIKELY || score_is_loss(node->best_score));
         batch++) {
        struct ranking ranking;
        ordering_rank(&ordering, &search->position, batch, far_lag, &ranking);
        if (ranking.count > 0)
            prefetch(search, ranking_peek(&ranking));
        while (ranking.count > 0 && !is_settled(search, node)) {
            struct ranked_move next = ranking_take(&ranking);
            if (ranking.count > 0)
                prefetch(search, ranking_peek(&ranking));
            if (next.move == first)
                continue;
            /* While all have lost, this one is the most promising that is left. */
            if (score_is_loss(node->best_score))
                refuted_lag = -next.priority * REFUTED_PERCENT / 100;
            int lag = max_int(-next.priority - refuted_lag, 0);
            int reduction = reduction_for(node, lag, tried++);
            if (!score_is_loss(node->best_score)) {
                if (reduction > most_reduction)
                    return;
            } else if (tried > move_count_limit(node)) {
                node->best_score = node->alpha - HOPELESS_MARGIN;
                return;
            }
            try_move(search, node, next.move,
                     reduction * lag_percent(&search->position, next.move) / 100);
        }
    }
}

static bool needs_full_proof(const struct five_search *search)
{
    return search->params->limit->request->is_analysis;
}

/* For a node at which every likely move loses. */
static void try_unlikely_moves(struct five_search *search, struct node *node)
{
    struct index_list moves;
    tactics_list_unlikely_moves(&search->position, node->pressure, &moves);
    for (int i = 0; i < moves.count && score_is_loss(node->best_score) && !is_settled(search, node);
         i++)
        try_move(search, node, moves.indexes[i], 0);
}

/* What a position is worth before any search: a win by fours, or the network's estimate. */
static struct table_entry evaluate(struct five_search *search, enum pressure pressure)
{
    struct table_entry entry = {.move = NO_MOVE};
    int plies = tactics_win_by_fours(&search->position, search->params->limit);
    if (plies > 0) {
        entry.score = (int16_t)win_in(search, plies);
        entry.bound = BOUND_EXACT;
    } else {
        int noise = evaluation_noise(search->params, position_now(&search->position)->key);
        enum danger danger = tactics_danger(&search->position, pressure, search->params->limit);
        entry.danger = (uint8_t)danger;
        entry.estimate = (int16_t)(network_evaluate(&search->network, danger) + noise);
    }
    return entry;
}

/* Futility pruning and razoring: whether the estimate is too far outside the window to matter. */
static bool is_clear_without_search(const struct node *node, int *estimate)
{
    struct table_entry known = node->known;
    *estimate = known.estimate + node->correction;
    if (node->depth <= LEAF_DEPTH[known.danger])
        return true;
    if (is_on_main_line(node) || score_is_forced(node->beta))
        return false;

    if (!score_is_forced(known.score) &&
        known.bound & (known.score > *estimate ? BOUND_LOWER : BOUND_UPPER))
        *estimate += (known.score - *estimate) * TRUST_PERCENT / 100;
    int depth = max_int(node->depth, 0);
    int above = FUTILITY_BASE[known.danger] + FUTILITY_PER_PLY * depth / PLY;
    int below = RAZOR_BASE + RAZOR_PER_PLY * depth / PLY;
    if (*estimate < node->beta + above)
        return *estimate <= node->alpha - below;
    *estimate -= (*estimate - node->beta) * CAUTION_PERCENT / 100;
    return true;
}

static bool is_known_well_enough(const struct node *node, int *score)
{
    *score = node->known.score;
    return table_entry_settles(node->known, node->depth, node->alpha, node->beta) ||
           is_clear_without_search(node, score);
}

static void learn(struct five_search *search, const struct node *node)
{
    if (node->best_score >= node->beta && node->best_move != NO_MOVE)
        experience_note_cutoff(&search->experience, &search->position, node->best_move);
    /* A bound says nothing of an estimate that is on its open side. */
    int error = node->best_score - node->known.estimate;
    if (bound_of(node->best_score, node->alpha, node->beta) &
        (error > node->correction ? BOUND_LOWER : BOUND_UPPER))
        experience_note_error(&search->experience, &search->position, node->depth, error);
}

static void remember(struct five_search *search, const struct node *node)
{
    const struct position *position = &search->position;
    struct table_entry found = node->known;
    if (node->depth + KEEP_DEEPER < found.depth && found.bound != BOUND_NONE &&
        !score_is_forced(node->best_score))
        return;

    /* Any win will do, so nothing is gained by looking for a quicker one. */
    bool wins = score_is_win(node->best_score) && node->best_score > node->alpha;
    found.score = (int16_t)node->best_score;
    found.depth = (int16_t)node->depth;
    found.bound =
        (uint8_t)(wins ? BOUND_EXACT : bound_of(node->best_score, node->alpha, node->beta));
    if (node->best_move != NO_MOVE)
        found.move = (int16_t)node->best_move;
    transposition_store(search->params->table, position_now(position)->key, position->ply, found);
}

static int search_node(struct five_search *search, int depth, int alpha, int beta)
{
    struct position *position = &search->position;
    if (!search_limit_count_node(search->params->limit))
        return 0;
    int plies = tactics_plain_win(position);
    if (plies > 0)
        return win_in(search, plies);
    if (position->ply + 1 >= MAX_PLY)
        return 0;
    enum pressure pressure = tactics_pressure(position);
    if (pressure == PRESSURE_FOUR)
        return answer_four(search, depth, alpha, beta);

    struct node node = {.depth = depth,
                        .alpha = alpha,
                        .beta = beta,
                        .pressure = pressure,
                        .best_score = -SCORE_INFINITE,
                        .best_move = NO_MOVE};
    uint64_t key = position_now(position)->key;
    if (!transposition_find(search->params->table, key, position->ply, &node.known)) {
        node.known = evaluate(search, pressure);
        transposition_store(search->params->table, key, position->ply, node.known);
    }
    node.correction =
        experience_correction(&search->experience, position->mover, position_past_move(position, 0),
                              position_past_move(position, 1));
    int score;
    if (is_known_well_enough(&node, &score))
        return score;

    /* With no move from an earlier search, a deep one would mostly be wasted. */
    if (node.known.move == NO_MOVE && depth > UNGUIDED_FROM)
        node.depth -= (depth - UNGUIDED_FROM) * UNGUIDED_PERCENT / 100;
    try_moves(search, &node);
    if (score_is_loss(node.best_score) && needs_full_proof(search))
        try_unlikely_moves(search, &node);
    if (search->params->limit->stopped)
        return 0;
    if (node.best_score == -SCORE_INFINITE)
        node.best_score = score_without_moves(search, pressure);
    learn(search, &node);
    remember(search, &node);
    return node.best_score;
}

static int try_root_move(void *context, struct cell cell, int depth, int alpha, int beta)
{
    struct five_search *search = context;
    play(search, position_index(&search->position, cell));
    int score = -search_node(search, depth - PLY, -beta, -alpha);
    undo(search);
    return score;
}

static int expected_move(struct five_search *search)
{
    const struct position *position = &search->position;
    if (tactics_plain_win(position) > 0)
        return NO_MOVE;
    if (tactics_pressure(position) == PRESSURE_FOUR) {
        struct index_list blocks;
        tactics_list_moves(position, PRESSURE_FOUR, &blocks);
        return blocks.count > 0 ? blocks.indexes[0] : NO_MOVE;
    }
    struct table_entry known = {.move = NO_MOVE};
    transposition_find(search->params->table, position_now(position)->key, position->ply, &known);
    return known.move;
}

static void extend_line(void *context, struct engine_line *line)
{
    struct five_search *search = context;
    struct position *position = &search->position;
    play(search, position_index(position, line->cells[0]));
    while (line->count < ENGINE_MAX_LINE) {
        int move = expected_move(search);
        if (move == NO_MOVE || !position->cells[move].is_free ||
            position_is_foul(position, position->mover, move))
            break;
        line->cells[line->count++] = position_cell(position, move);
        play(search, move);
    }
    while (position->ply > 0)
        undo(search);
}

static void add_root_moves(struct five_search *search, enum pressure pressure, struct root *root)
{
    enum danger danger = tactics_danger(&search->position, pressure, search->params->limit);
    struct node node = {.pressure = pressure, .known.danger = (uint8_t)danger};
    struct ordering ordering;
    struct ranking ranking;
    order_moves(search, &node, &ordering);
    ordering_rank(&ordering, &search->position, BATCH_LIKELY, INT_MAX, &ranking);
    while (ranking.count > 0) {
        struct ranked_move next = ranking_take(&ranking);
        int reduction = reduction_for(&node, -next.priority, root->count) * ROOT_PERCENT / 100;
        root_add(root, position_cell(&search->position, next.move), reduction);
    }
    if (!needs_full_proof(search) || (pressure == PRESSURE_NONE && root->count == 0))
        return;
    struct index_list moves;
    tactics_list_unlikely_moves(&search->position, pressure, &moves);
    for (int i = 0; i < moves.count; i++)
        root_add(root, position_cell(&search->position, moves.indexes[i]), MAX_PLY * PLY);
}

struct engine_decision five_search_run(struct five_search *search,
                                       const struct search_params *params)
{
    struct position *position = &search->position;
    search->params = params;
    experience_clear(&search->experience);
    position_set(position, &search->library, params->game);
    network_attach(&search->network, position, kernels_by_speed(0));

    struct root root = {.params = params,
                        .reduction_growth = ROOT_GROWTH,
                        .try_move = try_root_move,
                        .extend_line = extend_line,
                        .search = search};
    enum pressure pressure = tactics_pressure(position);
    add_root_moves(search, pressure, &root);
    if (root.count == 0 && pressure != PRESSURE_NONE) {
        /* All is lost, but standing in the way looks better than standing by. */
        struct index_list dangers;
        position_list_fours(position, side_other(position->mover),
                            pressure == PRESSURE_FOUR ? THREAT_FIVE : THREAT_UNSTOPPABLE, &dangers);
        for (int i = 0; i < dangers.count; i++)
            root_add(&root, position_cell(position, dangers.indexes[i]), 0);
    }
    return root_search(&root);
}
