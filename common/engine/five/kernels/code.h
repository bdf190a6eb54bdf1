/* The functions of a struct kernels, for the vectors of lanes.h. weights.h has the formulas. */
#pragma once

#include "common/engine/five/kernels/lanes.h"
#include "common/engine/five/network.h"

/* With these loops unrolled, arrays of vectors stay in registers. */
#define EACH_VECTOR(i, count)                                                                      \
    _Pragma("GCC unroll 24") for (int(i) = 0; (i) < (count); (i) += LANE_COUNT)
#define EACH_DIRECTION(d) _Pragma("GCC unroll 4") for (int(d) = 0; (d) < DIRECTION_COUNT; (d)++)
#define INLINED KERNEL __attribute__((always_inline))

enum { WEIGHT_BITS = 8, SIGNAL_BITS = 6 };

_Static_assert(WEIGHT_ONE == 1 << WEIGHT_BITS && SIGNAL_ONE == 1 << SIGNAL_BITS, "the shifts");
_Static_assert(VIEW_WIDTH == 16, "lanes_swap_sixteens()");

/* The channels from `first` on, as `side` has them. It works in either direction. */
INLINED lanes load_view(const int16_t *channels, int first, enum side side)
{
    if (side == SIDE_O)
        return lanes_load(channels + first);
    return lanes_swap_sixteens(
        lanes_load(channels + (LANE_COUNT > VIEW_WIDTH ? first : other_view(first))));
}

typedef int16_t feature_row[BOARD_WIDTH];

struct feature_rows {
    const feature_row *of[2];
};

INLINED struct feature_rows rows_for(const struct position *position)
{
    return (struct feature_rows){
        {WEIGHTS.features + first_feature_row(position->patterns[SIDE_O]),
         WEIGHTS.features + first_feature_row(position->patterns[SIDE_X])}};
}

/* Fills `now`, and puts it in the place of `old` in the sums. */
INLINED void replace_cell(struct feature_rows rows, union features features, const uint8_t *lines,
                          struct cell_signals *restrict now,
                          const struct cell_signals *restrict old, lanes *restrict cells,
                          int16_t (*restrict links)[LINE_WIDTH])
{
    int16_t limit = features_are_active(features) ? SIGNAL_LIMIT : 0;
    const int16_t *o[DIRECTION_COUNT];
    const int16_t *x[DIRECTION_COUNT];
    EACH_DIRECTION (d) {
        o[d] = rows.of[SIDE_O][features.of[SIDE_O][d]];
        x[d] = rows.of[SIDE_X][features.of[SIDE_X][d]];
    }
    EACH_VECTOR (i, CELL_WIDTH) {
        lanes input = {0};
        EACH_DIRECTION (d)
            input += load_view(o[d], i, SIDE_O) + load_view(x[d], i, SIDE_X);
        lanes cell = lanes_clamp(input, 0, limit);
        cells[i / LANE_COUNT] += cell - lanes_load(old->cell + i);
        lanes_store(now->cell + i, cell);
        if (i >= LINE_WIDTH)
            continue;
        EACH_DIRECTION (d) {
            lanes link = lanes_clamp(input + load_view(o[d], CELL_WIDTH + i, SIDE_O) +
                                         load_view(x[d], CELL_WIDTH + i, SIDE_X),
                                     0, limit);
            int16_t *sum = links[lines[d]] + i;
            lanes_store(sum, lanes_load(sum) + (link - lanes_load(old->links[d] + i)));
            lanes_store(now->links[d] + i, link);
        }
    }
}

KERNEL void fill(struct network *network)
{
    static const struct cell_signals nothing;
    const struct position *position = network->position;
    struct board_signals *board = &network->boards[0];
    lanes cells[CELL_WIDTH / LANE_COUNT] = {0};
    memset(board, 0, sizeof *board);
    for (int index = position->first_index; index < position->end_index; index++) {
        network->slot_of[index] = (int16_t)index;
        if (position->cells[index].is_free)
            replace_cell(rows_for(position), position->cells[index].features,
                         network->lines_of[index], &network->slots[index], &nothing, cells,
                         board->links);
    }
    memcpy(board->cells, cells, sizeof cells);
}

KERNEL void follow_move(struct network *network)
{
    const struct position *position = network->position;
    const struct ply_state *now = &position->plies[++network->ply];
    struct board_signals *board = &network->boards[network->ply];
    struct feature_rows rows = rows_for(position);
    lanes cells[CELL_WIDTH / LANE_COUNT];
    EACH_VECTOR (i, CELL_WIDTH)
        cells[i / LANE_COUNT] = lanes_load(board[-1].cells + i);
    memcpy(board->links, board[-1].links, (size_t)network->line_count * sizeof *board->links);
    for (int i = now[-1].change_count, end = now->change_count; i < end; i++) {
        const struct change *change = &position->changes[i];
        int16_t old = network->slot_before[i] = network->slot_of[change->index];
        if (change->after.all == change->before.features.all)
            continue;
        network->slot_of[change->index] = (int16_t)(INDEX_COUNT + i);
        replace_cell(rows, change->after, network->lines_of[change->index],
                     &network->slots[INDEX_COUNT + i], &network->slots[old], cells, board->links);
    }
    EACH_VECTOR (i, CELL_WIDTH)
        lanes_store(board->cells + i, cells[i / LANE_COUNT]);
    board->has_hidden = false;
}

struct layer {
    const int16_t *weights;
    const int16_t *biases;
    int inputs;
    int outputs;
    int input_bits;  /* the inputs' 1.0 is 2 to this power */
    int output_bits; /* and the outputs' */
    int16_t floor;
};

INLINED void run_layer(struct layer layer, const int16_t *inputs, int16_t *outputs)
{
    int32_t sums[BOARD_WIDTH];
    for (int first = 0; first < layer.outputs; first += HIDDEN) {
        wide_lanes parts[2 * HIDDEN / LANE_COUNT] = {0};
#pragma GCC unroll 4
        for (int in = 0; in < layer.inputs; in += 2) {
            lanes pair = lanes_repeat_pair(inputs + in);
            const int16_t *weights = layer.weights + in * layer.outputs + 2 * first;
            EACH_VECTOR (i, 2 * HIDDEN)
                parts[i / LANE_COUNT] += lanes_multiply_add(pair, lanes_load(weights + i));
        }
        memcpy(sums + first, parts, sizeof parts);
    }
    int shift = layer.input_bits + WEIGHT_BITS - layer.output_bits;
    for (int i = 0; i < layer.outputs; i++) {
        uint32_t sum = (uint32_t)sums[i] + ((uint32_t)layer.biases[i] << layer.input_bits);
        int32_t rounded = (int32_t)(sum + (1U << (shift - 1))) >> shift;
        outputs[i] = (int16_t)clamp_int(rounded, layer.floor, INT16_MAX);
    }
}

INLINED lanes load_line(const struct board_signals *board, int line, int first, lanes thresholds)
{
    return lanes_clamp(lanes_load(board->links[line] + first) - thresholds, 0, SIGNAL_LIMIT);
}

/* Brings the network up to the position, as far as its hidden layer. */
KERNEL const struct board_signals *catch_up(struct network *network)
{
    while (network->ply < network->position->ply)
        follow_move(network);
    struct board_signals *board = &network->boards[network->ply];
    if (board->has_hidden)
        return board;

    enum side mover = network->position->mover;
    int16_t lines[LINE_WIDTH];
    EACH_VECTOR (i, LINE_WIDTH) {
        lanes thresholds = load_view(WEIGHTS.thresholds, i, mover);
        lanes sum = {0};
#pragma GCC unroll 4
        for (int line = 0; line < network->line_count; line++)
            sum += load_line(board, line, i, thresholds);
        lanes_store(lines + i, sum);
    }
    /* Halved, to fit a signed number. With POOL_DIVISOR, that leaves two bits more than a signal.
     */
    int16_t pooled[BOARD_WIDTH];
    EACH_VECTOR (i, CELL_WIDTH)
        lanes_store(pooled + i, load_view(board->cells, i, mover) >> 1);
    EACH_VECTOR (i, LINE_WIDTH)
        lanes_store(pooled + CELL_WIDTH + i, load_view(lines, i, mover) >> 1);
    run_layer((struct layer){(const int16_t *)WEIGHTS.hidden, WEIGHTS.hidden_bias, BOARD_WIDTH,
                             HIDDEN, SIGNAL_BITS + 2, SIGNAL_BITS, 0},
              pooled, board->hidden);
    board->has_hidden = true;
    return board;
}

KERNEL int evaluate(struct network *network)
{
    int16_t deep[HIDDEN];
    run_layer((struct layer){(const int16_t *)WEIGHTS.deep, WEIGHTS.deep_bias, HIDDEN, HIDDEN,
                             SIGNAL_BITS, SIGNAL_BITS, 0},
              catch_up(network)->hidden, deep);
    wide_lanes sum = {0};
    EACH_VECTOR (i, HIDDEN)
        sum += lanes_multiply_add(lanes_load(deep + i), lanes_load(WEIGHTS.value + i));
    return lanes_total(sum);
}

KERNEL void rate_moves(struct network *network, const struct index_list *moves, int *priorities)
{
    const struct board_signals *board = catch_up(network);
    enum side mover = network->position->mover;
    int16_t wanted[BOARD_WIDTH];
    run_layer((struct layer){(const int16_t *)WEIGHTS.policy, WEIGHTS.policy_bias, HIDDEN,
                             BOARD_WIDTH, SIGNAL_BITS, WEIGHT_BITS, -INT16_MAX},
              board->hidden, wanted);

    lanes of_cells[CELL_WIDTH / LANE_COUNT];
    lanes of_lines[MAX_LINES][LINE_WIDTH / LANE_COUNT];
    EACH_VECTOR (i, CELL_WIDTH)
        of_cells[i / LANE_COUNT] = load_view(wanted, i, mover);
    EACH_VECTOR (i, LINE_WIDTH) {
        lanes thresholds = load_view(WEIGHTS.thresholds, i, mover);
        lanes fine = lanes_clamp(load_view(wanted, CELL_WIDTH + i, mover), -LINE_WANTED_LIMIT,
                                 LINE_WANTED_LIMIT);
        lanes coarse = lanes_shift_right(fine + 2, 2);
#pragma GCC unroll 4
        for (int line = 0; line < network->line_count; line++)
            of_lines[line][i / LANE_COUNT] = lanes_shift_right(
                load_line(board, line, i, thresholds) * coarse + 8, SIGNAL_BITS - 2);
    }

    for (int m = 0, count = moves->count; m < count; m++) {
        const struct cell_signals *signals = &network->slots[network->slot_of[moves->indexes[m]]];
        const uint8_t *lines = network->lines_of[moves->indexes[m]];
        wide_lanes sum = {0};
        EACH_VECTOR (i, CELL_WIDTH)
            sum += lanes_multiply_add(lanes_load(signals->cell + i), of_cells[i / LANE_COUNT]);
        EACH_DIRECTION (d)
            EACH_VECTOR (i, LINE_WIDTH)
                sum += lanes_multiply_add(lanes_load(signals->links[d] + i),
                                          of_lines[lines[d]][i / LANE_COUNT]);
        priorities[m] = lanes_total(sum) >> WEIGHT_BITS;
    }
}
