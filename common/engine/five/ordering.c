#include "common/engine/five/ordering.h"

#include <limits.h>

enum { UNRATED_LAG = 8 * SIGNAL_ONE };

void ordering_start(struct ordering *ordering, struct position *position, enum pressure pressure,
                    enum danger danger, struct ordering_advice advice)
{
    struct index_list *moves = &ordering->rated;
    ordering->has_rated_all = pressure != PRESSURE_NONE || position->ply == 0;
    if (ordering->has_rated_all)
        tactics_list_moves(position, pressure, moves);
    else
        position_list_lively(position, moves);

    struct index_list path;
    path.count = 0;
    if (danger == DANGER_FOURS)
        tactics_list_enemy_path(position, advice.limit, &path);
    network_rate_moves(advice.network, danger, &path, moves, ordering->priorities);
    experience_rate_moves(advice.experience, position, moves, ordering->priorities);

    int best = -MAX_PRIORITY;
    int second = -MAX_PRIORITY;
    for (int i = 0; i < moves->count; i++) {
        second = max_int(second, min_int(best, ordering->priorities[i]));
        best = max_int(best, ordering->priorities[i]);
    }
    ordering->best_priority = best;
    ordering->lead = best - second;
}

static void rank_by_lag(const struct ordering *ordering, int from, int to, struct ranking *ranking)
{
    for (int i = 0; i < ordering->rated.count; i++) {
        int lag = ordering->best_priority - ordering->priorities[i];
        if (lag < to && lag >= from)
            ranking_add(ranking, ordering->rated.indexes[i], -lag);
    }
}

static void rank_unrated(const struct position *position, struct ranking *ranking)
{
    struct index_list active;
    position_list_active(position, &active);
    for (int i = 0; i < active.count; i++)
        if (!cell_is_lively(&position->cells[active.indexes[i]]))
            ranking_add(ranking, active.indexes[i], -UNRATED_LAG);
}

void ordering_rank(const struct ordering *ordering, const struct position *position,
                   enum batch batch, int far_lag, struct ranking *ranking)
{
    ranking->count = 0;
    if (batch == BATCH_LIKELY)
        rank_by_lag(ordering, 0, far_lag, ranking);
    else if (batch == BATCH_LAGGARDS)
        rank_by_lag(ordering, far_lag, INT_MAX, ranking);
    else if (!ordering->has_rated_all)
        rank_unrated(position, ranking);
}
