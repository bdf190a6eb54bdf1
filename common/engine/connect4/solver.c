/*
 * Alpha-beta with a window of no width: each search answers "is the value above this?". Moves that
 * make threats come first, and many positions are settled unsearched by follow_up_bound().
 */
#include "common/engine/connect4/solver.h"

#include <stdlib.h>

#include "common/base/number.h"

enum {
    MAX_COLUMNS = 16,
    MIRRORED_STONES = 12, /* later, a position's mirror image hardly ever comes up */
    NODES_BETWEEN_LOOKS_AT_CLOCK = 4096,
    NODES_FOR_A_FORCED_MOVE = 20000, /* only to put a value on it */
};

enum {
    THREAT_PRIORITY = 16,
    TIMELY_THREAT_PRIORITY = 12,
    SPENT_THREAT_PRIORITY = -8,
    OWN_ROW_PRIORITY = 2,
};

struct solver {
    struct grid grid;
    struct transposition_table *table;
    struct search_limit *limit;
    int time_percent;
    uint64_t base_key;
    int8_t centrality[64]; /* by bit */
};

/* A position, with what its parent has already worked out. */
struct node {
    struct bitboard board;
    uint64_t move;    /* that led here */
    uint64_t dangers; /* the free cells where the side that made it would have four */
    uint64_t key;
    int priority;
};

/* The value of winning with the very next stone. */
static int value_of_win(int free_count)
{
    return (free_count + 1) / 2;
}

int solver_plies(const struct game *game, int value)
{
    int free_count = game->board.width * game->board.height - board_stone_count(&game->board);
    return value > 0   ? 2 * (value_of_win(free_count) - value) + 1
           : value < 0 ? -2 * (value_of_win(free_count - 1) + value) - 2
                       : 0;
}

static uint64_t key_of(const struct solver *solver, struct bitboard board)
{
    const struct grid *grid = &solver->grid;
    uint64_t code = bitboard_code(board);
    if (grid->width * grid->height - board.free_count <= MIRRORED_STONES) {
        uint64_t mirrored = bitboard_code(bitboard_mirror(grid, board));
        code = mirrored < code ? mirrored : code;
    }
    return scramble(code ^ solver->base_key);
}

static struct node child_of(const struct solver *solver, struct bitboard board, uint64_t move)
{
    struct node child = {.board = bitboard_play(board, move), .move = move};
    child.dangers = grid_completing(&solver->grid, board.own | move) & ~child.board.taken;
    return child;
}

/* The moves after which the enemy has no win at once. */
static uint64_t safe_moves(const struct grid *grid, const struct node *node)
{
    uint64_t moves = bitboard_playable(grid, node->board);
    uint64_t blocks = moves & node->dangers;
    if (blocks & (blocks - 1))
        return 0;
    return (blocks ? blocks : moves) & ~(node->dangers >> 1);
}

/*
 * The most that the mover gets if the enemy only answers each stone with the one on top of it, and
 * so takes the cells of `tops`. Columns that start on such a cell answer each other; the mover is
 * credited with all of those. A column ends at a danger in `tops`, where the enemy would win.
 */
static int bound_for_tops(const struct grid *grid, const struct node *node, uint64_t tops)
{
    struct bitboard board = node->board;
    uint64_t theirs = tops & ~board.taken & ~bitboard_playable(grid, board);
    uint64_t in_play = grid->cells & ~board.taken & ~grid_above(grid, node->dangers & theirs);
    if (grid_has_four(grid, board.own | (in_play & ~theirs)))
        return value_of_win(board.free_count);
    return grid_has_four(grid, (board.own ^ board.taken) | (in_play & theirs)) ? -1 : 0;
}

/* Answering needs an even number of cells in play. Ending one column early can make it so. */
static int follow_up_bound(const struct grid *grid, const struct node *node)
{
    if (node->board.free_count % 2 == 0)
        return bound_for_tops(grid, node, grid->paired_tops);
    uint64_t ends = node->dangers & ~grid->paired_tops & ~bitboard_playable(grid, node->board);
    for (; ends; ends &= ends - 1) {
        uint64_t column = grid_column(grid, grid_cell(grid, ends).col);
        if (bound_for_tops(grid, node, grid->paired_tops ^ column) < 0)
            return -1;
    }
    return value_of_win(node->board.free_count);
}

static int count_bits(uint64_t bits)
{
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* Threats count, and more on the rows that the mover gets when the board fills up. */
static int priority_of(const struct solver *solver, const struct node *node,
                       const struct node *child)
{
    const struct grid *grid = &solver->grid;
    uint64_t threats = child->dangers & ~(node->dangers << 1);
    uint64_t own_rows = node->board.free_count % 2 ? grid->paired_tops : ~grid->paired_tops;
    bool is_blocked_at_once = child->dangers & bitboard_playable(grid, child->board);
    return THREAT_PRIORITY * count_bits(threats) +
           TIMELY_THREAT_PRIORITY * count_bits(threats & own_rows) +
           (is_blocked_at_once ? SPENT_THREAT_PRIORITY : 0) +
           (child->move & own_rows ? OWN_ROW_PRIORITY : 0) +
           solver->centrality[__builtin_ctzll(child->move)];
}

/* The most promising first. Returns how many. */
static int list_children(const struct solver *solver, const struct node *node, uint64_t moves,
                         struct node children[MAX_COLUMNS])
{
    int count = 0;
    for (; moves; moves &= moves - 1) {
        struct node child = child_of(solver, node->board, moves & -moves);
        child.key = key_of(solver, child.board);
        __builtin_prefetch(transposition_bucket(solver->table, child.key));
        child.priority = priority_of(solver, node, &child);
        int place = count++;
        for (; place > 0 && children[place - 1].priority < child.priority; place--)
            children[place] = children[place - 1];
        children[place] = child;
    }
    return count;
}

static bool count_node(const struct solver *solver)
{
    struct search_limit *limit = solver->limit;
    if (limit->nodes % NODES_BETWEEN_LOOKS_AT_CLOCK == 0 &&
        search_limit_has_used(limit, solver->time_percent))
        limit->stopped = true;
    return search_limit_count_node(limit);
}

static bool is_in_table(const struct solver *solver, uint64_t key, int alpha, int *value)
{
    struct table_entry entry;
    if (!transposition_find(solver->table, key, 0, &entry))
        return false;
    *value = entry.score;
    return entry.bound == (entry.score > alpha ? BOUND_LOWER : BOUND_UPPER);
}

static int probe(const struct solver *solver, const struct node *node, int alpha);

static int probe_children(const struct solver *solver, const struct node *node, uint64_t moves,
                          int alpha)
{
    struct node children[MAX_COLUMNS];
    int count = list_children(solver, node, moves, children);
    int best = -value_of_win(node->board.free_count);

    /* The table may answer for a later move, which saves searching the earlier ones. */
    int open = 0;
    for (int i = 0, value; i < count && best <= alpha; i++) {
        if (is_in_table(solver, children[i].key, -alpha - 1, &value))
            best = max_int(best, -value);
        else
            children[open++] = children[i];
    }
    for (int i = 0; i < open && best <= alpha; i++)
        best = max_int(best, -probe(solver, &children[i], -alpha - 1));
    return best;
}

/* A lower bound if that is above alpha, else an upper bound. The mover has no win at once. */
static int probe(const struct solver *solver, const struct node *node, int alpha)
{
    int free_count = node->board.free_count;
    if (!count_node(solver))
        return 0;
    uint64_t moves = safe_moves(&solver->grid, node);
    if (!moves)
        return -value_of_win(free_count - 1);
    if (free_count <= 2)
        return 0;
    int least = -value_of_win(free_count - 3);
    if (least > alpha)
        return least;
    int most = min_int(value_of_win(free_count - 2), follow_up_bound(&solver->grid, node));
    if (most <= alpha)
        return most;

    int64_t nodes_before = solver->limit->nodes;
    int value = probe_children(solver, node, moves, alpha);
    if (solver->limit->stopped)
        return 0;
    /* The table keeps the deepest entries, so depth here is the work that an entry saves. */
    int doublings = 63 - __builtin_clzll((uint64_t)(solver->limit->nodes - nodes_before + 1));
    transposition_store(solver->table, node->key, 0,
                        (struct table_entry){.score = (int16_t)value,
                                             .move = NO_MOVE,
                                             .depth = (int16_t)(doublings * PLY),
                                             .bound = value > alpha ? BOUND_LOWER : BOUND_UPPER});
    return value;
}

/* The safe moves at the root, with the best so far first. */
struct root_moves {
    int count;
    struct node children[MAX_COLUMNS];
};

static void put_first(struct root_moves *root, int rank)
{
    struct node child = root->children[rank];
    for (; rank > 0; rank--)
        root->children[rank] = root->children[rank - 1];
    root->children[0] = child;
}

/* Puts first a move worth `target` or more. Sets *failed to the number that fell short. */
static bool reach(const struct solver *solver, struct root_moves *root, int target, int *failed)
{
    for (*failed = 0; *failed < root->count; ++*failed) {
        int value = -probe(solver, &root->children[*failed], -target);
        if (solver->limit->stopped)
            return false;
        if (value >= target) {
            put_first(root, *failed);
            return true;
        }
    }
    return false;
}

/* Avoiding a loss comes first, as that is of use even if there is no time to look for a win. */
static void find_outcome(struct solver *solver, struct root_moves *root, struct solution *solution)
{
    int failed;
    bool holds = reach(solver, root, 0, &failed);
    for (int i = 0; i < failed; i++)
        solution->losing_columns |= 1U
                                    << grid_cell(&solver->grid, root->children[i + holds].move).col;
    solution->avoids_loss = holds;
    if (holds)
        solver->time_percent = 100;
    solution->value = !holds ? -1 : reach(solver, root, 1, &failed) ? 1 : 0;
    solution->is_known = !solver->limit->stopped;
}

/* The quickest win or the slowest loss. Questions about a near end are cheap, so they go first. */
static void find_length(const struct solver *solver, struct root_moves *root, int free_count,
                        struct solution *solution)
{
    struct search_limit *limit = solver->limit;
    int failed;
    if (solution->value > 0) {
        int target = value_of_win(free_count - 2);
        while (target > 1 && !reach(solver, root, target, &failed) && !limit->stopped)
            target--;
        solution->value = limit->stopped ? 1 : target;
    } else {
        int value = -value_of_win(free_count - 3);
        while (value < -1 && reach(solver, root, value + 1, &failed))
            value++;
        solution->value = limit->stopped ? -1 : value;
    }
}

/* Roughly, how many lines of four pass through each cell. */
static void set_centrality(struct solver *solver)
{
    const struct grid *grid = &solver->grid;
    for (int col = 0; col < grid->width; col++)
        for (int row = 0; row < grid->height; row++)
            solver->centrality[col * (grid->height + 1) + row] =
                (int8_t)(-abs(2 * col + 1 - grid->width) - abs(2 * row + 1 - grid->height) / 2);
}

bool solver_run(const struct search_params *params, struct solver_goal goal,
                struct solution *solution)
{
    struct solver solver = {.table = params->table,
                            .limit = params->limit,
                            .time_percent = goal.time_percent,
                            .base_key = ~transposition_base_key(params->game)};
    struct node node = {0};
    if (!bitboard_set(&node.board, &solver.grid, params->game))
        return false;
    set_centrality(&solver);
    node.dangers =
        grid_completing(&solver.grid, node.board.own ^ node.board.taken) & ~node.board.taken;

    struct root_moves root;
    root.count = list_children(&solver, &node, safe_moves(&solver.grid, &node), root.children);
    *solution = (struct solution){.is_known = true, .cell = goal.guess};
    if (root.count == 0) {
        solution->value = -value_of_win(node.board.free_count - 1);
        return true;
    }
    struct search_limit *limit = params->limit;
    if (root.count == 1 && !limit->request->is_analysis)
        search_limit_allow(limit, min64(NODES_FOR_A_FORCED_MOVE, limit->max_nodes - limit->nodes));
    for (int rank = 1; rank < root.count; rank++)
        if (root.children[rank].move & grid_column(&solver.grid, goal.guess.col))
            put_first(&root, rank);

    find_outcome(&solver, &root, solution);
    if (solution->is_known && solution->value != 0 && goal.length_nodes > 0) {
        search_limit_allow(limit, min64(goal.length_nodes, limit->max_nodes - limit->nodes));
        find_length(&solver, &root, node.board.free_count, solution);
    }
    solution->cell = grid_cell(&solver.grid, root.children[0].move);
    return true;
}
