/*
 * Alpha-beta, a stone at a time. Blocks cost no depth, and each turn starts with a hunt for a win
 * by threats that take all of the enemy's stones to block. Small boards are searched in full.
 */
#include "common/engine/general/search.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/engine/general/windows.h"
#include "common/engine/ranking.h"

enum {
    FULL_WIDTH_CELLS = 25,
    ROOT_WIDTH = 30,
    PLIES_PAST_HORIZON = 2, /* for answering threats */
    MAX_EVALUATION = 10000,
    SLACK_COUNT = 5,
};

TUNABLE int UNREDUCED_MOVES = 3;
TUNABLE int HUNT_WIDTH = 3;

/* These three grow with the depth. */
TUNABLE int LEAST_WIDTH = 5;
TUNABLE int HUNT_NODES = 6;
TUNABLE int HUNT_TURNS = 3;

/* A live window's worth, by its slack: the stones it lacks beyond those of one turn. */
TUNABLE int WORTH_TO_MOVER[SLACK_COUNT] = {100, 83, 27, 4, 1};
TUNABLE int WORTH_TO_WAITER[SLACK_COUNT] = {60, 35, 6, 1, 1};
TUNABLE int WORTH_OF_FILLING[SLACK_COUNT] = {62, 62, 24, 7, 1};
TUNABLE int WORTH_OF_BLOCKING[SLACK_COUNT] = {60, 33, 13, 3, 1};

struct general_search {
    struct windows windows;
    const struct search_params *params;
    int ply;
    int64_t last_hunt_node;
    int centrality[BOARD_MAX_CELLS]; /* breaks ties between moves */
};

struct general_search *general_search_new(void)
{
    return xcalloc(1, sizeof(struct general_search));
}

static int stones_per_turn(const struct general_search *search)
{
    return search->windows.rule->stones_per_turn;
}

static int slack_of(const struct general_search *search, int lack)
{
    return clamp_int(lack - stones_per_turn(search), 0, SLACK_COUNT - 1);
}

static void play(struct general_search *search, int cell)
{
    windows_play(&search->windows, cell);
    search->ply++;
}

static void undo(struct general_search *search, int cell)
{
    windows_undo(&search->windows, cell);
    search->ply--;
}

static int evaluate(const struct general_search *search)
{
    const struct windows *windows = &search->windows;
    enum side mover = windows_mover(windows);
    int score = evaluation_noise(search->params, windows->key);
    for (int lack = 1; lack < windows->k; lack++) {
        int slack = slack_of(search, lack);
        score += windows->lacking[mover][lack].count * WORTH_TO_MOVER[slack] -
                 windows->lacking[side_other(mover)][lack].count * WORTH_TO_WAITER[slack];
    }
    return clamp_int(score, -MAX_EVALUATION, MAX_EVALUATION);
}

/* Whether the next turn or two decide the game, whatever is played. */
static bool is_decided(const struct general_search *search, int *score)
{
    const struct windows *windows = &search->windows;
    enum side mover = windows_mover(windows);
    enum side enemy = side_other(mover);
    int left = windows_stones_left(windows);
    int own = windows_find(windows, mover, left);
    if (own >= 0) {
        *score = SCORE_WIN - search->ply - (windows->k - windows->all[own].stones[mover]);
        return true;
    }
    if (!windows_can_block(windows, enemy, left)) {
        *score = -(SCORE_WIN - search->ply - left - stones_per_turn(search));
        return true;
    }
    *score = 0;
    return windows->live_count == 0 || search->ply >= MAX_PLY;
}

/* Credits the free cells of each window of `side` that lacks at most `most` stones. */
static void credit_cells(const struct general_search *search, enum side side, int most,
                         const int worths[SLACK_COUNT], int *priorities)
{
    const struct windows *windows = &search->windows;
    for (int lack = 1; lack <= most && lack < windows->k; lack++) {
        const struct window_list *list = &windows->lacking[side][lack];
        int worth = worths[slack_of(search, lack)];
        for (int i = 0; i < list->count; i++) {
            const struct window *window = &windows->all[list->ids[i]];
            for (int step = 0; step < windows->k; step++)
                priorities[window->first + step * window->step] += worth;
        }
    }
}

/* Some stone of this turn must go into a threat's window, so it may as well be the first. */
static int threat_to_block(const struct general_search *search)
{
    enum side enemy = side_other(windows_mover(&search->windows));
    return windows_find(&search->windows, enemy, stones_per_turn(search));
}

/* Returns whether the moves are blocks. */
static bool rank_moves(const struct general_search *search, int first, struct ranking *ranking)
{
    const struct windows *windows = &search->windows;
    enum side mover = windows_mover(windows);
    int priorities[BOARD_MAX_CELLS] = {0};
    credit_cells(search, mover, windows->k, WORTH_OF_FILLING, priorities);
    credit_cells(search, side_other(mover), windows->k, WORTH_OF_BLOCKING, priorities);
    if (first != NO_MOVE && first < windows->cell_count)
        priorities[first] = MAX_PRIORITY;

    int threat = threat_to_block(search);
    int blocks[BOARD_MAX];
    int count = threat >= 0 ? windows_free_cells(windows, threat, blocks) : windows->cell_count;
    ranking->count = 0;
    for (int i = 0; i < count; i++) {
        int cell = threat >= 0 ? blocks[i] : i;
        if (!windows->is_taken[cell])
            ranking_add(ranking, cell, priorities[cell] * 16 + search->centrality[cell]);
    }
    return threat >= 0;
}

/* The blocks if there is a threat; otherwise the cells that can make one within this turn. */
static void rank_forcing_moves(const struct general_search *search, struct ranking *ranking)
{
    const struct windows *windows = &search->windows;
    ranking->count = 0;
    int threat = threat_to_block(search);
    if (threat >= 0) {
        int blocks[BOARD_MAX];
        for (int i = windows_free_cells(windows, threat, blocks) - 1; i >= 0; i--)
            ranking_add(ranking, blocks[i], 0);
        return;
    }
    static const int worths[SLACK_COUNT] = {0, 4, 1};
    int priorities[BOARD_MAX_CELLS] = {0};
    int most = stones_per_turn(search) + windows_stones_left(windows);
    credit_cells(search, windows_mover(windows), most, worths, priorities);
    for (int cell = 0; cell < windows->cell_count; cell++)
        if (priorities[cell] > 1 && !windows->is_taken[cell])
            ranking_add(ranking, cell, priorities[cell]);
}

/* The attacker's score if it wins by forcing turns alone, of which it has `turns`; else 0. */
static int hunt(struct general_search *search, enum side attacker, int turns)
{
    const struct windows *windows = &search->windows;
    bool attacks = windows_mover(windows) == attacker;
    int left = windows_stones_left(windows);
    int score;
    if (!search_limit_count_node(search->params->limit))
        return 0;
    if (is_decided(search, &score))
        return max_int(attacks ? score : -score, 0);
    if (attacks ? turns == 0 : windows_can_block(windows, attacker, left - 1))
        return 0;

    struct ranking ranking;
    rank_forcing_moves(search, &ranking);
    int slowest = SCORE_WIN;
    for (int tried = 0; ranking.count > 0; tried++) {
        if (attacks &&
            (tried == HUNT_WIDTH || search->params->limit->nodes > search->last_hunt_node))
            break;
        int cell = ranking_take(&ranking).move;
        play(search, cell);
        score = hunt(search, attacker, turns - (attacks && left == 1));
        undo(search, cell);
        if (attacks == (score > 0))
            return score;
        slowest = min_int(slowest, score);
    }
    return attacks ? 0 : slowest;
}

static int win_by_threats(struct general_search *search, int depth)
{
    search->last_hunt_node =
        search->params->limit->nodes + HUNT_NODES * (1 + max_int(depth, 0) * depth / (PLY * PLY));
    return hunt(search, windows_mover(&search->windows), HUNT_TURNS + max_int(depth, 0) / PLY);
}

static int search_node(struct general_search *search, int depth, int alpha, int beta);

/* The score for whoever plays the cell, who may have the next stone too. */
static int try_move(struct general_search *search, int cell, int depth, int alpha, int beta)
{
    bool moves_again = windows_stones_left(&search->windows) > 1;
    play(search, cell);
    int score = moves_again ? search_node(search, depth, alpha, beta)
                            : -search_node(search, depth, -beta, -alpha);
    undo(search, cell);
    return score;
}

static bool is_small(const struct general_search *search)
{
    return search->windows.free_count <= FULL_WIDTH_CELLS;
}

static int try_moves(struct general_search *search, int depth, int alpha, int beta,
                     int16_t *best_move)
{
    struct ranking ranking;
    bool is_forced = rank_moves(search, *best_move, &ranking);
    bool is_narrow = !is_forced && !is_small(search);
    int width = LEAST_WIDTH + max_int(depth, 0) / PLY;
    int next_depth = is_forced ? depth : depth - PLY;
    int best = -SCORE_INFINITE;
    for (int tried = 0; ranking.count > 0 && best < beta && !search->params->limit->stopped;
         tried++) {
        /* Proving a loss takes every move, and with two stones a turn that is too many. */
        if (is_narrow && tried >= width && (!score_is_loss(best) || stones_per_turn(search) > 1))
            return max_int(best, search->ply - ENGINE_MAX_ESTIMATE);
        int cell = ranking_take(&ranking).move;
        int reduction = is_narrow && tried >= UNREDUCED_MOVES && next_depth > 0 ? PLY : 0;
        int score = alpha + 1;
        if (tried > 0 && (reduction > 0 || beta > alpha + 1))
            score = try_move(search, cell, next_depth - reduction, alpha, alpha + 1);
        if (score > alpha)
            score = try_move(search, cell, next_depth, alpha, beta);
        best = max_int(best, score);
        if (score > alpha) {
            alpha = score;
            *best_move = (int16_t)cell;
        }
    }
    return best;
}

static int search_node(struct general_search *search, int depth, int alpha, int beta)
{
    const struct windows *windows = &search->windows;
    struct transposition_table *table = search->params->table;
    int score;
    if (!search_limit_count_node(search->params->limit))
        return 0;
    if (is_decided(search, &score))
        return score;

    struct table_entry found = {.move = NO_MOVE};
    if (transposition_find(table, windows->key, search->ply, &found) &&
        table_entry_settles(found, depth, alpha, beta))
        return found.score;

    bool starts_turn = windows_stones_left(windows) == stones_per_turn(search);
    bool is_leaf = depth <= 0 && starts_turn && threat_to_block(search) < 0;
    if (is_leaf && evaluate(search) >= beta)
        return evaluate(search);
    score = starts_turn ? win_by_threats(search, depth) : 0;
    if (score > 0) {
        found.bound = BOUND_EXACT;
    } else if (is_leaf || (starts_turn && depth <= -PLIES_PAST_HORIZON * PLY)) {
        score = evaluate(search);
        found.bound = BOUND_EXACT;
    } else {
        score = try_moves(search, depth, alpha, beta, &found.move);
        found.bound = (uint8_t)bound_of(score, alpha, beta);
    }
    if (search->params->limit->stopped)
        return 0;
    found.score = (int16_t)score;
    found.depth = (int16_t)(is_leaf ? 0 : depth);
    transposition_store(table, windows->key, search->ply, found);
    return score;
}

static int try_root_move(void *context, struct cell cell, int depth, int alpha, int beta)
{
    struct general_search *search = context;
    return try_move(search, cell.row * search->windows.width + cell.col, depth - PLY, alpha, beta);
}

static void extend_line(void *context, struct engine_line *line)
{
    struct general_search *search = context;
    const struct windows *windows = &search->windows;
    struct table_entry known;
    int score;
    play(search, line->cells[0].row * windows->width + line->cells[0].col);
    while (line->count < ENGINE_MAX_LINE && !is_decided(search, &score) &&
           transposition_find(search->params->table, windows->key, search->ply, &known) &&
           known.move != NO_MOVE && known.move < windows->cell_count &&
           !windows->is_taken[known.move]) {
        line->cells[line->count++] =
            cell_at(known.move % windows->width, known.move / windows->width);
        play(search, known.move);
    }
    for (int i = line->count - 1; i >= 0; i--)
        undo(search, line->cells[i].row * windows->width + line->cells[i].col);
}

static void set_centrality(struct general_search *search, const struct board *board)
{
    for (int cell = 0; cell < search->windows.cell_count; cell++) {
        int across = abs(2 * (cell % board->width) + 1 - board->width);
        int up = abs(2 * (cell / board->width) + 1 - board->height);
        int chance = (int)(scramble(search->params->seed + (uint64_t)cell) % 4);
        search->centrality[cell] = chance - (across + up) / 2;
    }
}

struct engine_decision general_search_run(struct general_search *search,
                                          const struct search_params *params)
{
    struct windows *windows = &search->windows;
    struct search_params bounded = *params;
    search->params = &bounded;
    search->ply = 0;
    windows_set(windows, params->game);
    set_centrality(search, &params->game->board);
    bounded.max_depth =
        windows->live_count == 0 ? 1 : min_int(params->max_depth, windows->free_count);

    struct root root = {.params = &bounded,
                        .try_move = try_root_move,
                        .extend_line = extend_line,
                        .search = search};
    struct ranking ranking;
    int cells[BOARD_MAX];
    int winning = windows_find(windows, windows_mover(windows), windows_stones_left(windows));
    if (winning >= 0) {
        windows_free_cells(windows, winning, cells);
        ranking.count = 0;
        ranking_add(&ranking, cells[0], 0);
    } else {
        rank_moves(search, NO_MOVE, &ranking);
    }
    int width = stones_per_turn(search) > 1 ? ROOT_WIDTH : BOARD_MAX_CELLS;
    while (ranking.count > 0 && root.count < width) {
        int cell = ranking_take(&ranking).move;
        int reduction = is_small(search) ? 0 : min_int(root.count / 8, 3) * PLY;
        root_add(&root, cell_at(cell % windows->width, cell / windows->width), reduction);
    }
    root.is_partial = ranking.count > 0;
    struct engine_decision decision = root_search(&root);
    decision.is_drawn =
        decision.forced_plies == 0 &&
        (windows->live_count == 0 || (is_small(search) && decision.depth == windows->free_count));
    search->params = NULL;
    return decision;
}
