/*
 * Alpha-beta over every column. A forced move costs no depth. The evaluation counts open windows,
 * and above all threats: free cells that would win, which matter once their column has filled.
 */
#include "common/engine/connect4/lookahead.h"

#include <stdlib.h>

#include "common/engine/ranking.h"

enum { MAX_EVALUATION = 10000, FARTHEST_LACK = 4 };

/* With so few moves, a level's plies count for more here than in the other games. */
TUNABLE int COLUMN_COST = PLY * 5 / 8;

/* Columns differ less in worth than the cells of a large board, so less noise blurs them. */
TUNABLE int NOISE_PERCENT = 45;

/* A live window's worth, by the stones that it lacks. */
TUNABLE int WINDOW_WORTH[FARTHEST_LACK + 1] = {0, 20, 36, 12, 3};
TUNABLE int THREAT_WORTH = 60;
TUNABLE int TIMELY_THREAT_WORTH = 160; /* more, if the enemy would have to play under it */
TUNABLE int ODD_THREAT_WORTH = 120;    /* more again, if it outlasts the enemy's timely ones */
TUNABLE int STACKED_THREATS_WORTH = 400;

struct lookahead {
    struct windows *windows;
    const struct search_params *params;
    int height;
    int ply;
    int levels[BOARD_MAX]; /* the lowest free row of each column */
};

/* For each side and column, a bit for each row. */
struct threats {
    uint32_t rows[2][BOARD_MAX];
};

static int landing_cell(const struct lookahead *search, int col)
{
    return search->levels[col] * search->windows->width + col;
}

static void find_level(struct lookahead *search, int col)
{
    while (search->levels[col] < search->height &&
           search->windows->is_taken[landing_cell(search, col)])
        search->levels[col]++;
}

static void find_threats(const struct windows *windows, struct threats *threats)
{
    *threats = (struct threats){0};
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        const struct window_list *list = &windows->lacking[side][1];
        for (int i = 0; i < list->count; i++) {
            int cells[BOARD_MAX];
            windows_free_cells(windows, list->ids[i], cells);
            threats->rows[side][cells[0] % windows->width] |= 1U << cells[0] / windows->width;
        }
    }
}

/* The columns where `side` has a threat this many rows above the landing cell. */
static uint32_t columns_with_threat(const struct lookahead *search, const struct threats *threats,
                                    enum side side, int rise)
{
    uint32_t columns = 0;
    for (int col = 0; col < search->windows->width; col++)
        columns |= (threats->rows[side][col] >> (search->levels[col] + rise) & 1) << col;
    return columns;
}

static int worth_of_threats(const struct lookahead *search, const struct threats *threats,
                            enum side side, int col)
{
    /* One just above the enemy's never comes into play. */
    uint32_t rows = threats->rows[side][col] & ~(threats->rows[side_other(side)][col] << 1);
    int worth = rows & rows >> 1 ? STACKED_THREATS_WORTH : 0;
    for (; rows; rows &= rows - 1) {
        int from_here_up = search->height - __builtin_ctz(rows);
        int filled_before = search->windows->free_count - from_here_up;
        worth += THREAT_WORTH;
        if ((filled_before % 2 == 0) == (side == windows_mover(search->windows)))
            return worth + TIMELY_THREAT_WORTH + (from_here_up % 2 == 0 ? ODD_THREAT_WORTH : 0);
    }
    return worth;
}

static int worth_for(const struct lookahead *search, const struct threats *threats, enum side side)
{
    const struct windows *windows = search->windows;
    int worth = 0;
    for (int lack = 1; lack < windows->k; lack++)
        worth += windows->lacking[side][lack].count * WINDOW_WORTH[min_int(lack, FARTHEST_LACK)];
    for (int col = 0; col < windows->width; col++)
        if (threats->rows[side][col])
            worth += worth_of_threats(search, threats, side, col);
    return worth;
}

static int evaluate(const struct lookahead *search, const struct threats *threats)
{
    enum side mover = windows_mover(search->windows);
    int score = worth_for(search, threats, mover) - worth_for(search, threats, side_other(mover)) +
                evaluation_noise(search->params, search->windows->key);
    return clamp_int(score, -MAX_EVALUATION, MAX_EVALUATION);
}

static uint32_t open_columns(const struct lookahead *search)
{
    uint32_t columns = 0;
    for (int col = 0; col < search->windows->width; col++)
        columns |= (uint32_t)(search->levels[col] < search->height) << col;
    return columns;
}

/* Those after which the enemy has no win at once. */
static uint32_t safe_columns(const struct lookahead *search, const struct threats *threats)
{
    enum side enemy = side_other(windows_mover(search->windows));
    uint32_t blocks = columns_with_threat(search, threats, enemy, 0);
    if (blocks & (blocks - 1))
        return 0;
    return (blocks ? blocks : open_columns(search)) &
           ~columns_with_threat(search, threats, enemy, 1);
}

/* A cell is promising if it lies in many live windows, and the fuller the better. */
static int priority_of(const struct windows *windows, int cell)
{
    int priority = 0;
    for (int i = 0; i < windows->count_through[cell]; i++) {
        const uint8_t *stones = windows->all[windows->through[cell][i]].stones;
        int count = stones[SIDE_O] + stones[SIDE_X];
        if (stones[SIDE_O] == 0 || stones[SIDE_X] == 0)
            priority += 1 + count * count;
    }
    return priority;
}

static void rank_columns(const struct lookahead *search, uint32_t columns, int first_cell,
                         struct ranking *ranking)
{
    ranking->count = 0;
    for (; columns; columns &= columns - 1) {
        int col = __builtin_ctz(columns);
        int cell = landing_cell(search, col);
        ranking_add(ranking, col,
                    cell == first_cell ? MAX_PRIORITY : priority_of(search->windows, cell));
    }
}

static int search_node(struct lookahead *search, int depth, int alpha, int beta);

static struct cell drop(struct lookahead *search, int col)
{
    struct cell cell = cell_at(col, search->levels[col]);
    windows_play(search->windows, landing_cell(search, col));
    find_level(search, col);
    search->ply++;
    return cell;
}

static void lift(struct lookahead *search, struct cell cell)
{
    search->ply--;
    search->levels[cell.col] = cell.row;
    windows_undo(search->windows, landing_cell(search, cell.col));
}

static int try_column(struct lookahead *search, int col, int depth, int alpha, int beta)
{
    struct cell cell = drop(search, col);
    int score = -search_node(search, depth, -beta, -alpha);
    lift(search, cell);
    return score;
}

static int try_columns(struct lookahead *search, uint32_t columns, int depth, int alpha, int beta,
                       int16_t *best_cell)
{
    struct ranking ranking;
    rank_columns(search, columns, *best_cell, &ranking);
    int next_depth = ranking.count == 1 ? depth : depth - COLUMN_COST;
    int best = -SCORE_INFINITE;
    for (int tried = 0; ranking.count > 0 && best < beta && !search->params->limit->stopped;
         tried++) {
        int col = ranking_take(&ranking).move;
        int score = alpha + 1;
        if (tried > 0 && beta > alpha + 1)
            score = try_column(search, col, next_depth, alpha, alpha + 1);
        if (score > alpha)
            score = try_column(search, col, next_depth, alpha, beta);
        best = max_int(best, score);
        if (score > alpha) {
            alpha = score;
            *best_cell = (int16_t)landing_cell(search, col);
        }
    }
    return best;
}

static int search_node(struct lookahead *search, int depth, int alpha, int beta)
{
    const struct windows *windows = search->windows;
    struct transposition_table *table = search->params->table;
    if (!search_limit_count_node(search->params->limit) || windows->free_count == 0 ||
        windows->live_count == 0 || search->ply >= MAX_PLY)
        return 0;
    struct threats threats;
    find_threats(windows, &threats);
    if (columns_with_threat(search, &threats, windows_mover(windows), 0))
        return SCORE_WIN - search->ply - 1;
    uint32_t columns = safe_columns(search, &threats);
    if (!columns)
        return -(SCORE_WIN - search->ply - 2);
    if (depth <= 0 && (columns & (columns - 1)))
        return evaluate(search, &threats);

    struct table_entry found = {.move = NO_MOVE};
    if (transposition_find(table, windows->key, search->ply, &found) &&
        table_entry_settles(found, depth, alpha, beta))
        return found.score;
    int score = try_columns(search, columns, depth, alpha, beta, &found.move);
    if (search->params->limit->stopped)
        return 0;
    found.score = (int16_t)score;
    found.depth = (int16_t)depth;
    found.bound = (uint8_t)bound_of(score, alpha, beta);
    transposition_store(table, windows->key, search->ply, found);
    return score;
}

static int try_root_move(void *search, struct cell cell, int depth, int alpha, int beta)
{
    return try_column(search, cell.col, depth - COLUMN_COST, alpha, beta);
}

static void extend_line(void *context, struct engine_line *line)
{
    struct lookahead *search = context;
    const struct windows *windows = search->windows;
    struct table_entry known;
    drop(search, line->cells[0].col);
    while (line->count < ENGINE_MAX_LINE &&
           transposition_find(search->params->table, windows->key, search->ply, &known) &&
           known.move != NO_MOVE && known.move < windows->cell_count &&
           known.move == landing_cell(search, known.move % windows->width))
        line->cells[line->count++] = drop(search, known.move % windows->width);
    for (int i = line->count - 1; i >= 0; i--)
        lift(search, line->cells[i]);
}

/* Where every column loses at once, blocking one threat at least looks like a defence. */
static uint32_t root_columns(const struct lookahead *search)
{
    struct threats threats;
    find_threats(search->windows, &threats);
    uint32_t safe = safe_columns(search, &threats);
    uint32_t blocks =
        columns_with_threat(search, &threats, side_other(windows_mover(search->windows)), 0);
    return safe ? safe : blocks ? blocks : open_columns(search);
}

struct engine_decision lookahead_run(struct windows *windows, const struct search_params *params,
                                     uint32_t barred)
{
    struct search_params bounded = *params;
    struct lookahead search = {
        .windows = windows, .params = &bounded, .height = params->game->board.height};
    windows_set(windows, params->game);
    for (int col = 0; col < windows->width; col++)
        find_level(&search, col);
    int full_depth =
        windows->live_count == 0 ? 1 : (windows->free_count * COLUMN_COST + PLY - 1) / PLY;
    bounded.noise = params->noise * NOISE_PERCENT / 100;
    bounded.max_depth = min_int(params->max_depth, full_depth);

    struct root root = {.params = &bounded,
                        .is_partial = barred != 0,
                        .try_move = try_root_move,
                        .extend_line = extend_line,
                        .search = &search};
    struct ranking ranking;
    uint32_t columns = root_columns(&search);
    rank_columns(&search, columns & ~barred ? columns & ~barred : columns, NO_MOVE, &ranking);
    while (ranking.count > 0) {
        int col = ranking_take(&ranking).move;
        root_add(&root, cell_at(col, search.levels[col]), 0);
    }
    struct engine_decision decision = root_search(&root);
    decision.is_drawn = decision.score == 0 && decision.depth == full_depth;
    return decision;
}
