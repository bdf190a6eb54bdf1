#include "common/engine/shortlist.h"

#include <stdlib.h>

#include "common/base/number.h"

enum {
    /* Each round keeps half of the candidates, and searches them three times as long. */
    GROWTH = 3,
    FIRST_ROUND_SHARE = 12,
    SPARE_CANDIDATES = 3,
    LEAST_NODES = 100,
    MOST_NODES = 3000000,
    NODES_PER_MS = 800, /* a low guess; the clock has the last word */
};

void game_without_opening(struct game *plain, const struct game *game)
{
    game_start_from(plain, game->variant, &game->board, game_next_stone(game));
    game_start_with_pairs(plain, game->pairs);
}

int64_t shortlist_nodes(const struct opening_search *opening)
{
    const struct engine_request *request = opening->params->limit->request;
    int64_t nodes = min64(opening->nodes, MOST_NODES);
    if (request->max_nodes > 0)
        nodes = min64(nodes, request->max_nodes);
    /* The lower levels have few nodes, and must repeat whatever the clock says. */
    if (request->elapsed_ms && opening->nodes > MOST_NODES)
        nodes = min64(nodes, min64(request->budget_ms, MOST_NODES) * NODES_PER_MS);
    return nodes;
}

bool shortlist_must_stop(const struct opening_search *opening)
{
    const struct search_limit *limit = opening->params->limit;
    return limit->is_cancelled ||
           (limit->request->max_nodes > 0 && limit->nodes >= limit->request->max_nodes);
}

static int distance_from(enum aim aim, int score)
{
    return aim == AIM_EVEN ? abs(score) : aim == AIM_HIGHEST ? -score : score;
}

/* Equals keep their order. */
static void sort(struct candidate *candidates, int count, enum aim aim)
{
    for (int i = 1; i < count; i++) {
        struct candidate candidate = candidates[i];
        int distance = distance_from(aim, candidate.score);
        int place = i;
        for (; place > 0 && distance_from(aim, candidates[place - 1].score) > distance; place--)
            candidates[place] = candidates[place - 1];
        candidates[place] = candidate;
    }
}

/* Returns how many it had time for. */
static int judge(struct candidate *candidates, int count, const struct opening_search *opening,
                 const struct game *game, int64_t nodes)
{
    struct search_params params = *opening->params;
    for (int i = 0; i < count; i++) {
        struct game next;
        game_without_opening(&next, game);
        game_play(&next, candidates[i].cell);
        params.game = &next;
        int score = next.result == RESULT_OPEN
                        ? -opening->search(opening->context, &params, nodes).score
                        : ENGINE_MAX_ESTIMATE;
        if (shortlist_must_stop(opening))
            return i;
        candidates[i].score = clamp_int(score, -ENGINE_MAX_ESTIMATE, ENGINE_MAX_ESTIMATE);
    }
    return count;
}

void shortlist_rank(struct shortlist *list, const struct opening_search *opening,
                    const struct game *game, enum aim aim, int wanted, int64_t nodes)
{
    int count = list->count;
    int64_t each = max64(nodes / FIRST_ROUND_SHARE / count, LEAST_NODES);
    sort(list->all, judge(list->all, count, opening, game, each), aim);
    while (!shortlist_must_stop(opening)) {
        nodes -= each * count;
        count = min_int(max_int(count / 2, wanted + SPARE_CANDIDATES), count);
        if (count <= 0 || nodes / count <= each)
            break;
        each = min64(each * GROWTH, nodes / count);
        /* One that was dropped comes back if those ahead of it have turned out badly. */
        sort(list->all, list->count, aim);
        judge(list->all, count, opening, game, each);
        sort(list->all, count, aim);
    }
}
