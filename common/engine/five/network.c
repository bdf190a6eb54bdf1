#include "common/engine/five/network.h"

#include <stdlib.h>
#include <string.h>

#include "common/engine/five/kernels/kernels.h"

enum { MAX_EVALUATION = 3000 };

static void spread_nearness(struct network *network)
{
    memset(network->nearness, 0, sizeof network->nearness);
    for (int age = 0; age < 2; age++)
        for (int up = -NEAR_REACH; up <= NEAR_REACH; up++)
            for (int across = -NEAR_REACH; across <= NEAR_REACH; across++)
                network->nearness[age][INDEX_COUNT + up * network->position->stride + across] =
                    WEIGHTS.nearness[age][nearness_slot(abs(across), abs(up))];
}

static void number_lines(struct network *network)
{
    const struct board *board = &network->position->board;
    network->line_count = line_count(board);
    for (int row = 0; row < board->height; row++) {
        for (int col = 0; col < board->width; col++) {
            uint8_t *lines =
                network->lines_of[position_index(network->position, cell_at(col, row))];
            for (int i = 0; i < DIRECTION_COUNT; i++)
                lines[i] = line_through(board, cell_at(col, row), DIRECTIONS[i]);
        }
    }
}

void network_attach(struct network *network, const struct position *position,
                    const struct kernels *kernels)
{
    network->position = position;
    network->kernels = kernels;
    network->ply = 0;
    spread_nearness(network);
    number_lines(network);
    kernels->fill(network);
}

void network_undo(struct network *network)
{
    const struct position *position = network->position;
    if (network->ply < position->ply)
        return;
    const struct ply_state *now = &position->plies[network->ply--];
    for (int i = now[-1].change_count; i < now->change_count; i++)
        network->slot_of[position->changes[i].index] = network->slot_before[i];
}

int network_evaluate(struct network *network, enum danger danger)
{
    int log_odds = network->kernels->evaluate(network, danger) / SIGNAL_ONE;
    return clamp_int(log_odds * SCORE_PER_LOG_ODDS / WEIGHT_ONE, -MAX_EVALUATION, MAX_EVALUATION);
}

void network_rate_moves(struct network *network, enum danger danger, const struct index_list *path,
                        const struct index_list *moves, int *priorities)
{
    network->kernels->rate_moves(network, danger, moves, priorities);
    for (int age = 0; age < 2; age++) {
        int past = position_past_move(network->position, age);
        for (int i = 0; past != NO_MOVE && i < moves->count; i++)
            priorities[i] += network->nearness[age][INDEX_COUNT + moves->indexes[i] - past];
    }
    for (int i = 0; path->count > 0 && i < moves->count; i++)
        priorities[i] += index_list_has(path, moves->indexes[i]) ? WEIGHTS.on_path : 0;
}
