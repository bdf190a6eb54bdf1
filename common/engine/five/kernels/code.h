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
_Static_assert(CELL_WIDTH == LINE_WIDTH, "one loop does both");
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

/* What both sides' features in one direction add to the channels from `first` on. */
INLINED lanes load_rows(struct feature_rows rows, const union features *features, size_t direction,
                        int first)
{
    return load_view(rows.of[SIDE_O][features->of[SIDE_O][direction]], first, SIDE_O) +
           load_view(rows.of[SIDE_X][features->of[SIDE_X][direction]], first, SIDE_X);
}

/* A cell that is taken, or far from all stones, gives no signal. */
INLINED int16_t limit_for(union features features)
{
    return features_are_active(features) ? SIGNAL_LIMIT : 0;
}

INLINED void add_to(int16_t *sum, lanes more)
{
    lanes_store(sum, lanes_load(sum) + more);
}

KERNEL void fill(struct network *network)
{
    const struct position *position = network->position;
    struct board_signals *board = &network->boards[0];
    struct feature_rows rows = rows_for(position);
    memset(board, 0, sizeof *board);
    for (int index = position->first_index; index < position->end_index; index++) {
        if (!position->cells[index].is_free)
            continue;
        const union features *features = &position->cells[index].features;
        struct cell_inputs *inputs = &network->slots[index];
        network->slot_of[index] = (int16_t)index;
        EACH_VECTOR (i, CELL_WIDTH) {
            lanes input = {0};
            EACH_DIRECTION (d)
                input += load_rows(rows, features, (size_t)d, i);
            lanes_store(inputs->cell + i, input);
            add_to(board->cells + i, lanes_clamp(input, 0, limit_for(*features)));
            EACH_DIRECTION (d) {
                lanes link = input + load_rows(rows, features, (size_t)d, CELL_WIDTH + i);
                lanes_store(inputs->links[d] + i, link);
                add_to(board->links[network->lines_of[index][d]] + i,
                       lanes_clamp(link, 0, limit_for(*features)));
            }
        }
    }
}

/*
 * Fills `now`, and puts it in the place of `old` in the sums. A stone changes another cell's
 * features in one direction only. Its own cell falls silent, so there the inputs don't matter.
 */
INLINED void replace_cell(struct feature_rows rows, const struct change *change,
                          const uint8_t *lines, struct cell_inputs *restrict now,
                          const struct cell_inputs *restrict old, lanes *restrict cells,
                          int16_t (*restrict links)[LINE_WIDTH])
{
    const union features *before = &change->before.features;
    const union features *after = &change->after;
    int16_t old_limit = limit_for(*before);
    int16_t limit = limit_for(*after);
    size_t changed = change->direction;
    lanes gains[CELL_WIDTH / LANE_COUNT];
    EACH_VECTOR (i, CELL_WIDTH) {
        lanes gain = load_rows(rows, after, changed, i) - load_rows(rows, before, changed, i);
        lanes cell = lanes_load(old->cell + i);
        lanes_store(now->cell + i, cell + gain);
        cells[i / LANE_COUNT] +=
            lanes_clamp(cell + gain, 0, limit) - lanes_clamp(cell, 0, old_limit);
        gains[i / LANE_COUNT] = gain;
    }
    EACH_DIRECTION (turn) {
        size_t d = changed ^ (size_t)turn;
        const int16_t *old_links = old->links[d];
        int16_t *new_links = now->links[d];
        int16_t *sums = links[lines[d]];
        EACH_VECTOR (i, LINE_WIDTH) {
            lanes old_link = lanes_load(old_links + i);
            lanes link = old_link + gains[i / LANE_COUNT];
            if (turn == 0)
                link += load_rows(rows, after, d, CELL_WIDTH + i) -
                        load_rows(rows, before, d, CELL_WIDTH + i);
            lanes_store(new_links + i, link);
            add_to(sums + i, lanes_clamp(link, 0, limit) - lanes_clamp(old_link, 0, old_limit));
        }
    }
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
        replace_cell(rows, change, network->lines_of[change->index],
                     &network->slots[INDEX_COUNT + i], &network->slots[old], cells, board->links);
    }
    EACH_VECTOR (i, CELL_WIDTH)
        lanes_store(board->cells + i, cells[i / LANE_COUNT]);
    board->has_hidden = false;
}

/* Their sums fit in any processor's registers. */
enum { OUTPUTS_AT_ONCE = 32 };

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
    int32_t sums[MOST_OUTPUTS];
    for (int first = 0; first < layer.outputs; first += OUTPUTS_AT_ONCE) {
        wide_lanes parts[2 * OUTPUTS_AT_ONCE / LANE_COUNT] = {0};
#pragma GCC unroll 4
        for (int in = 0; in < layer.inputs; in += 2) {
            lanes pair = lanes_repeat_pair(inputs + in);
            const int16_t *weights = layer.weights + in * layer.outputs + 2 * first;
            EACH_VECTOR (i, 2 * OUTPUTS_AT_ONCE)
                parts[i / LANE_COUNT] += lanes_multiply_add(pair, lanes_load(weights + i));
        }
        /* One at a time, or gcc keeps them in memory throughout. */
        EACH_VECTOR (i, 2 * OUTPUTS_AT_ONCE)
            lanes_store_wide(sums + first + i / 2, parts[i / LANE_COUNT]);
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
KERNEL const struct board_signals *catch_up(struct network *network, enum danger danger)
{
    while (network->ply < network->position->ply)
        follow_move(network);
    struct board_signals *board = &network->boards[network->ply];
    if (board->has_hidden)
        return board;

    enum side mover = network->position->mover;
    /* Like the cells' sum, this could wrap on a huge, crowded board, and spoil only an estimate. */
    int16_t lines[LINE_WIDTH];
    EACH_VECTOR (i, LINE_WIDTH) {
        lanes thresholds = load_view(WEIGHTS.thresholds, i, mover);
        lanes sum = {0};
#pragma GCC unroll 4
        for (int line = 0; line < network->line_count; line++) {
            lanes signal = load_line(board, line, i, thresholds);
            sum += (signal * signal + SIGNAL_ONE) >> (SIGNAL_BITS + 1);
        }
        lanes_store(lines + i, sum);
    }
    /* Halved, to fit a signed number. With POOL_DIVISOR, two bits more than a signal are left. */
    int16_t pooled[BOARD_WIDTH];
    EACH_VECTOR (i, CELL_WIDTH)
        lanes_store(pooled + i, load_view(board->cells, i, mover) >> 1);
    EACH_VECTOR (i, LINE_WIDTH)
        lanes_store(pooled + CELL_WIDTH + i, load_view(lines, i, mover) >> 1);
    run_layer((struct layer){(const int16_t *)WEIGHTS.hidden, WEIGHTS.hidden_bias[danger],
                             BOARD_WIDTH, HIDDEN, SIGNAL_BITS + 2, SIGNAL_BITS, 0},
              pooled, board->hidden);
    board->has_hidden = true;
    return board;
}

KERNEL int evaluate(struct network *network, enum danger danger)
{
    int16_t deep[DEEP];
    run_layer((struct layer){(const int16_t *)WEIGHTS.deep, WEIGHTS.deep_bias, HIDDEN, DEEP,
                             SIGNAL_BITS, SIGNAL_BITS, 0},
              catch_up(network, danger)->hidden, deep);
    wide_lanes sum = {0};
    EACH_VECTOR (i, DEEP)
        sum = lanes_add_products(sum, lanes_load(deep + i), lanes_load(WEIGHTS.value + i));
    return lanes_total(sum);
}

INLINED lanes load_signal(const int16_t *inputs)
{
    return lanes_clamp(lanes_load(inputs), 0, SIGNAL_LIMIT);
}

KERNEL void rate_moves(struct network *network, enum danger danger, const struct index_list *moves,
                       int *priorities)
{
    const struct board_signals *board = catch_up(network, danger);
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
        const struct cell_inputs *inputs = &network->slots[network->slot_of[moves->indexes[m]]];
        const uint8_t *lines = network->lines_of[moves->indexes[m]];
        wide_lanes sum = {0};
        EACH_VECTOR (i, CELL_WIDTH)
            sum = lanes_add_products(sum, load_signal(inputs->cell + i), of_cells[i / LANE_COUNT]);
        EACH_DIRECTION (d)
            EACH_VECTOR (i, LINE_WIDTH)
                sum = lanes_add_products(sum, load_signal(inputs->links[d] + i),
                                         of_lines[lines[d]][i / LANE_COUNT]);
        priorities[m] = lanes_total(sum) >> WEIGHT_BITS;
    }
}
