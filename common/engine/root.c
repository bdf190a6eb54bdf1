#include "common/engine/root.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_ASPIRATION_DEPTH = 4,
    ASPIRATION_WINDOW = 30,
    NODES_FOR_A_FORCED_MOVE = 400, /* only to put a score on it */
    NODES_FOR_A_LAST_HOPE = 30000, /* it may turn out to win */
};

/* With a reserve, the time for a move goes by its doubt. Both are in percent of the budget. */
enum {
    PERCENT_WITHOUT_DOUBT = 45,
    DOUBT_OF_A_NEW_MOVE = 50,
    DOUBT_PER_POINT_LOST = 1,
    MOST_POINTS_LOST = 120,
    DOUBT_KEPT_PERCENT = 70, /* from one depth to the next */
};

void root_add(struct root *root, struct cell cell, int reduction)
{
    if (game_check(root->params->game, cell) == MOVE_OK)
        root->moves[root->count++] = (struct root_move){.cell = cell, .reduction = reduction};
}

static void add_central_move(struct root *root)
{
    const struct game *game = root->params->game;
    struct cell centre = board_centre(&game->board);
    struct cell best = centre;
    int nearest = INT_MAX;
    for (int col = 0; col < game->board.width; col++) {
        for (int row = 0; row < game->board.height; row++) {
            int distance = abs(col - centre.col) + abs(row - centre.row);
            if (distance < nearest && game_check(game, cell_at(col, row)) == MOVE_OK) {
                nearest = distance;
                best = cell_at(col, row);
            }
        }
    }
    root->moves[root->count++] = (struct root_move){.cell = best};
}

/* A move that has once been the best is never reduced again. */
static void promote(struct root *root, int rank)
{
    struct root_move move = {.cell = root->moves[rank].cell};
    memmove(&root->moves[1], &root->moves[0], (size_t)rank * sizeof move);
    root->moves[0] = move;
}

static int score_move(struct root *root, int rank, int depth, int alpha, int beta)
{
    struct root_move move = root->moves[rank];
    if (rank > 0) {
        int reduction = move.reduction * (100 + root->reduction_growth * depth / PLY) / 100;
        int score = root->try_move(root->search, move.cell, depth - reduction, alpha, alpha + 1);
        if (score > alpha && move.reduction > 0)
            score = root->try_move(root->search, move.cell, depth, alpha, alpha + 1);
        if (score <= alpha || score >= beta)
            return score;
    }
    return root->try_move(root->search, move.cell, depth, alpha, beta);
}

/* Even when it is stopped midway, the first move is the best known, and *known is its score. */
static int search_moves(struct root *root, int depth, int alpha, int beta, int *known)
{
    int best = -SCORE_INFINITE;
    for (int rank = 0; rank < root->count && best < beta; rank++) {
        if (root->moves[rank].loses && best > -ENGINE_MAX_ESTIMATE)
            continue;
        int score = score_move(root, rank, depth, alpha, beta);
        if (root->params->limit->stopped)
            break;
        root->moves[rank].loses = score_is_loss(score);
        best = max_int(best, score);
        if (score > alpha) {
            alpha = score;
            promote(root, rank);
            root->moves[0].loses = score_is_loss(score);
            *known = max_int(score, -ENGINE_MAX_ESTIMATE);
        }
    }
    return best;
}

/* Guesses that the score will stay near *score, and widens the window until it does. */
static void search_to_depth(struct root *root, int depth, int *score)
{
    int window = depth < FIRST_ASPIRATION_DEPTH ? 2 * SCORE_INFINITE : ASPIRATION_WINDOW;
    int alpha = max_int(*score - window, -SCORE_INFINITE);
    int beta = min_int(*score + window, SCORE_INFINITE);
    for (;; window *= 2) {
        int best = search_moves(root, depth * PLY, alpha, beta, score);
        if (root->params->limit->stopped || score_is_win(best))
            return;
        if (best <= alpha) {
            /* The move that it would play is worse than it thought: no time to stop. */
            root->params->limit->extra_percent +=
                DOUBT_PER_POINT_LOST * min_int(window, MOST_POINTS_LOST);
            alpha = score_is_loss(best) ? -SCORE_INFINITE : max_int(best - window, -SCORE_INFINITE);
        } else if (best >= beta) {
            beta = min_int(best + window, SCORE_INFINITE);
        } else {
            *score = root->is_partial ? max_int(best, -ENGINE_MAX_ESTIMATE) : best;
            return;
        }
    }
}

static int count_hopes(const struct root *root)
{
    int count = 0;
    for (int i = 0; i < root->count; i++)
        count += !root->moves[i].loses;
    return count;
}

/* A search that is stopped just after its best move was refuted must play another. */
static struct cell best_cell(const struct root *root)
{
    for (int i = 0; i < root->count; i++)
        if (!root->moves[i].loses)
            return root->moves[i].cell;
    return root->moves[0].cell;
}

/* Fills in what follows from the decision's score and the order of the moves. */
static void complete(const struct root *root, struct engine_decision *decision)
{
    int score = decision->score;
    decision->cell = best_cell(root);
    decision->forced_plies =
        score_is_forced(score) ? (score > 0 ? SCORE_WIN : -SCORE_WIN) - score : 0;
    decision->nodes = root->params->limit->nodes;
    decision->line = (struct engine_line){1, {decision->cell}};
    if (root->extend_line && root->params->limit->request->is_analysis)
        root->extend_line(root->search, &decision->line);
}

/* After each depth. Under a limit for each move, time that is saved is lost, so it uses all. */
static bool has_thought_enough(struct search_limit *limit, int doubt)
{
    if (limit->request->reserve_ms == 0)
        return false;
    int percent = PERCENT_WITHOUT_DOUBT + doubt;
    limit->extra_percent = 2 * percent - 100; /* for the next depth to end in */
    return search_limit_has_used(limit, percent);
}

struct engine_decision root_search(struct root *root)
{
    struct search_limit *limit = root->params->limit;
    const struct engine_request *request = limit->request;
    if (root->count == 0)
        add_central_move(root);
    if (root->count == 1 && !request->is_analysis &&
        limit->max_nodes - limit->nodes > NODES_FOR_A_FORCED_MOVE)
        search_limit_allow(limit, NODES_FOR_A_FORCED_MOVE);

    struct engine_decision decision = {0};
    int doubt = 0;
    while (decision.depth < root->params->max_depth) {
        struct cell before = root->moves[0].cell;
        int score_before = decision.score;
        search_to_depth(root, decision.depth + 1, &decision.score);
        if (limit->stopped)
            break;
        decision.depth++;
        doubt =
            doubt * DOUBT_KEPT_PERCENT / 100 +
            DOUBT_OF_A_NEW_MOVE * !cell_equal(before, root->moves[0].cell) +
            DOUBT_PER_POINT_LOST * clamp_int(score_before - decision.score, 0, MOST_POINTS_LOST);
        int hopes = count_hopes(root);
        if (request->on_depth) {
            complete(root, &decision);
            request->on_depth(request->context, &decision);
        }
        if (score_is_win(decision.score) || hopes == 0)
            break;
        if (!request->is_analysis && ((hopes == 1 && limit->nodes > NODES_FOR_A_LAST_HOPE) ||
                                      has_thought_enough(limit, doubt)))
            break;
    }
    complete(root, &decision);
    return decision;
}
