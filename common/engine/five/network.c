#include "common/engine/five/network.h"

#include <stdlib.h>
#include <string.h>

/* The loops here are plain, for the compiler to vectorise; on x86 it also makes AVX2 copies. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define VECTORISED
#endif

/* Checking each number of these fixed-size arrays would make the tests' engine 20 times slower. */
#if defined(__SANITIZE_ADDRESS__) && !defined(__clang__)
#define KERNEL __attribute__((no_sanitize("address", "undefined"), optimize("O2"), noinline))
#else
#define KERNEL inline
#endif

enum { MAX_EVALUATION = 3000 };

static inline void copy_views(int16_t *to, const int16_t *from, enum side first)
{
    memcpy(to, from + first * VIEW_WIDTH, VIEW_WIDTH * sizeof *to);
    memcpy(to + VIEW_WIDTH, from + side_other(first) * VIEW_WIDTH, VIEW_WIDTH * sizeof *to);
}

/* It helps gcc, but keeps clang from vectorising, which costs over half the speed. */
#ifdef __clang__
#define UNROLL
#else
#define UNROLL _Pragma("GCC unroll 4")
#endif

static KERNEL int dot(const int16_t *a, const int16_t *b, int count)
{
    int sum = 0;
    UNROLL
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Fills `cell`, and puts it in the place of `old` in `sum`. Sums wrap, and are read as unsigned. */
static KERNEL void replace_cell(const struct network *network, union features features,
                                int16_t *restrict cell, const int16_t *restrict old,
                                int16_t *restrict sum)
{
    const struct signals *o = network->lines[SIDE_O];
    const struct signals *x = network->lines[SIDE_X];
    const uint8_t *of_o = features.of[SIDE_O];
    const uint8_t *of_x = features.of[SIDE_X];
    int16_t limit = features_are_active(features) ? CELL_LIMIT : 0;
    UNROLL
    for (int i = 0; i < CHANNELS; i++) {
        int16_t signal =
            (int16_t)(o[of_o[0]].channels[i] + o[of_o[1]].channels[i] + o[of_o[2]].channels[i] +
                      o[of_o[3]].channels[i] + x[of_x[0]].channels[i] + x[of_x[1]].channels[i] +
                      x[of_x[2]].channels[i] + x[of_x[3]].channels[i]);
        signal = (int16_t)(signal < 0 ? 0 : signal);
        signal = (int16_t)(signal > limit ? limit : signal);
        cell[i] = signal;
        sum[i] = (int16_t)(sum[i] + signal - old[i]);
    }
}

static void spread_nearness(struct network *network)
{
    memset(network->nearness, 0, sizeof network->nearness);
    for (int age = 0; age < 2; age++)
        for (int up = -NEAR_REACH; up <= NEAR_REACH; up++)
            for (int across = -NEAR_REACH; across <= NEAR_REACH; across++)
                network->nearness[age][INDEX_COUNT + up * network->position->stride + across] =
                    WEIGHTS.nearness[age][nearness_slot(abs(across), abs(up))];
}

VECTORISED static void fill_cells(struct network *network)
{
    const struct position *position = network->position;
    const struct signals nothing = {0};
    network->sums[0] = nothing;
    for (int index = position->first_index; index < position->end_index; index++) {
        network->slot_of[index] = (int16_t)index;
        replace_cell(network, position->cells[index].features, network->slots[index].channels,
                     nothing.channels, network->sums[0].channels);
    }
}

void network_attach(struct network *network, const struct position *position)
{
    network->position = position;
    network->ply = 0;
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        int first_row = position->patterns[side]->has_fouls ? FEATURE_COUNT : 0;
        for (int i = 0; i < FEATURE_COUNT; i++)
            copy_views(network->lines[side][i].channels, WEIGHTS.lines[first_row + i], side);
    }
    spread_nearness(network);
    fill_cells(network);
}

VECTORISED static void catch_up(struct network *network)
{
    const struct position *position = network->position;
    while (network->ply < position->ply) {
        struct signals sum = network->sums[network->ply];
        const struct ply_state *now = &position->plies[++network->ply];
        for (int i = now[-1].change_count; i < now->change_count; i++) {
            const struct change *change = &position->changes[i];
            int16_t old = network->slot_before[i] = network->slot_of[change->index];
            if (change->after.all == change->before.features.all)
                continue;
            network->slot_of[change->index] = (int16_t)(INDEX_COUNT + i);
            replace_cell(network, change->after, network->slots[INDEX_COUNT + i].channels,
                         network->slots[old].channels, sum.channels);
        }
        network->sums[network->ply] = sum;
    }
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

static inline void find_hidden(const struct network *network, int16_t hidden[HIDDEN])
{
    int16_t pooled[CHANNELS];
    copy_views(pooled, network->sums[network->ply].channels, network->position->mover);
    for (int i = 0; i < CHANNELS; i++)
        pooled[i] = (int16_t)((uint16_t)pooled[i] / 2);
    int sums[HIDDEN];
    for (int i = 0; i < HIDDEN; i++)
        sums[i] = dot(WEIGHTS.hidden[i], pooled, CHANNELS);
    for (int i = 0; i < HIDDEN; i++) {
        int signal = sums[i] / (WEIGHT_ONE * POOL_DIVISOR / 2) + WEIGHTS.hidden_bias[i];
        hidden[i] = (int16_t)clamp_int(signal, 0, INT16_MAX);
    }
}

VECTORISED static int find_score(const struct network *network)
{
    int16_t hidden[HIDDEN];
    find_hidden(network, hidden);
    int log_odds = dot(WEIGHTS.value, hidden, HIDDEN) / SIGNAL_ONE;
    return clamp_int(log_odds * SCORE_PER_LOG_ODDS / WEIGHT_ONE, -MAX_EVALUATION, MAX_EVALUATION);
}

int network_evaluate(struct network *network)
{
    catch_up(network);
    return find_score(network);
}

VECTORISED static void find_promises(const struct network *network, const struct index_list *moves,
                                     int *priorities)
{
    int16_t hidden[HIDDEN];
    int16_t wanted[CHANNELS];
    int16_t wanted_by_side[CHANNELS];
    find_hidden(network, hidden);
    for (int i = 0; i < CHANNELS; i++)
        wanted[i] =
            (int16_t)(dot(WEIGHTS.policy[i], hidden, HIDDEN) / SIGNAL_ONE + WEIGHTS.policy_bias[i]);
    copy_views(wanted_by_side, wanted, network->position->mover);
    for (int i = 0; i < moves->count; i++) {
        const struct signals *cell = &network->slots[network->slot_of[moves->indexes[i]]];
        priorities[i] = dot(cell->channels, wanted_by_side, CHANNELS) / WEIGHT_ONE;
    }
}

void network_rate_moves(struct network *network, const struct index_list *moves, int *priorities)
{
    catch_up(network);
    find_promises(network, moves, priorities);
    for (int age = 0; age < 2; age++) {
        int past = position_past_move(network->position, age);
        for (int i = 0; past != NO_MOVE && i < moves->count; i++)
            priorities[i] += network->nearness[age][INDEX_COUNT + moves->indexes[i] - past];
    }
}
