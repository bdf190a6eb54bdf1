/* A "slope" is the derivative of the loss by some signal. */
#include "tools/engine/model.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "tools/engine/floats.h"

static const float POLICY_SHARE = 0.35F;
static const float MAX_SIGNAL = (float)SIGNAL_LIMIT / SIGNAL_ONE;
static const float MAX_LINE_WANTED = (float)LINE_WANTED_LIMIT / WEIGHT_ONE;

/* What the last example gave rise to. */
struct trace {
    alignas(64) float cells[BOARD_MAX_CELLS][CELL_WIDTH];
    float links[BOARD_MAX_CELLS][DIRECTION_COUNT][LINE_WIDTH];
    float lines[MAX_LINES][LINE_WIDTH];
    float wanted_lines[MAX_LINES][LINE_WIDTH];
    float pooled[BOARD_WIDTH];
    float hidden[HIDDEN];
    float deep[DEEP];
    float wanted[BOARD_WIDTH];
    struct prediction prediction;
};

struct slopes {
    alignas(64) float lines[MAX_LINES][LINE_WIDTH];
    float pooled[BOARD_WIDTH];
    float wanted[BOARD_WIDTH];
    float priorities[BOARD_MAX_CELLS];
    float log_odds;
};

struct model {
    struct learner learner;
    struct trace trace;
    struct slopes slopes;
};

/* A signal that was clamped passes no slope back. */
static inline floats slope_through(const float *signals, floats slopes)
{
    return floats_where((floats_load(signals) > 0) & (floats_load(signals) < MAX_SIGNAL), slopes);
}

struct model *model_new(const struct weights *start, struct random *random)
{
    struct model *model = must_have(aligned_alloc(alignof(struct model), sizeof *model));
    memset(model, 0, sizeof *model);
    learner_start(&model->learner, start, random);
    return model;
}

struct learner *model_learner(struct model *model)
{
    return &model->learner;
}

static inline void run_cell(struct model *model, struct example_cell cell, int c, float *pooled)
{
    struct trace *trace = &model->trace;
    EACH_FLOATS (i, CELL_WIDTH) {
        floats input = {0};
        for (int d = 0; d < DIRECTION_COUNT; d++)
            input += floats_load(model->learner.rows[0][cell.rows[0][d]] + i) +
                     floats_load(model->learner.rows[1][cell.rows[1][d]] + i);
        floats signal = floats_clamp(input, MAX_SIGNAL);
        *floats_at(trace->cells[c] + i) = signal;
        *floats_at(pooled + i) += signal * (1.0F / POOL_DIVISOR);
        for (int d = 0; d < DIRECTION_COUNT && i < LINE_WIDTH; d++) {
            floats link = input +
                          floats_load(model->learner.rows[0][cell.rows[0][d]] + CELL_WIDTH + i) +
                          floats_load(model->learner.rows[1][cell.rows[1][d]] + CELL_WIDTH + i);
            link = floats_clamp(link, MAX_SIGNAL);
            *floats_at(trace->links[c][d] + i) = link;
            *floats_at(trace->lines[cell.lines[d]] + i) += link;
        }
    }
}

static void run_board(struct model *model, const struct example *example)
{
    struct trace *trace = &model->trace;
    float pooled[BOARD_WIDTH] = {0};
    memset(trace->lines, 0, (size_t)example->line_count * sizeof *trace->lines);
    for (int c = 0; c < example->cell_count; c++)
        run_cell(model, example->cells[c], c, pooled);
    for (int l = 0; l < example->line_count; l++) {
        float *line = trace->lines[l];
        EACH_FLOATS (i, LINE_WIDTH) {
            floats signal = floats_clamp(floats_load(line + i) -
                                             floats_load(model->learner.now.named.thresholds + i),
                                         MAX_SIGNAL);
            *floats_at(line + i) = signal;
            *floats_at(pooled + CELL_WIDTH + i) += signal * signal * (0.5F / POOL_DIVISOR);
        }
    }
    memcpy(trace->pooled, pooled, sizeof pooled);
}

struct layer {
    size_t rows; /* where these lie among the parameters */
    size_t biases;
    int inputs;
    int outputs;
    float floor; /* of each output */
};

static const struct layer DEEP_LAYER = {PLACE(deep), PLACE(deep_bias), HIDDEN, DEEP, 0};
static const struct layer POLICY_LAYER = {PLACE(policy), PLACE(policy_bias), HIDDEN, BOARD_WIDTH,
                                          -127};

static inline struct layer hidden_layer(enum danger danger)
{
    return (struct layer){PLACE(hidden), PLACE(hidden_bias) + (size_t)danger * HIDDEN, BOARD_WIDTH,
                          HIDDEN, 0};
}

static inline void run_layer(const struct model *model, struct layer layer, const float *inputs,
                             float *outputs)
{
    float sums[MOST_OUTPUTS] = {0};
    const float *row = model->learner.now.flat + layer.rows;
    for (int i = 0; i < layer.inputs; i++, row += layer.outputs)
        add_scaled(sums, row, inputs[i], layer.outputs);
    const float *biases = model->learner.now.flat + layer.biases;
    for (int i = 0; i < layer.outputs; i++)
        outputs[i] = fmaxf(sums[i] + biases[i], layer.floor);
}

static inline void learn_layer(struct model *model, struct layer layer, const float *inputs,
                               const float *outputs, const float *output_slopes,
                               float *input_slopes)
{
    float slopes[MOST_OUTPUTS];
    for (int i = 0; i < layer.outputs; i++)
        slopes[i] = outputs[i] > layer.floor ? output_slopes[i] : 0;
    size_t row = layer.rows;
    for (int i = 0; i < layer.inputs; i++, row += (size_t)layer.outputs) {
        /* Such an input was clamped, so nobody asks for its slope. */
        if (inputs[i] == 0)
            continue;
        add_scaled(model->learner.gradient.flat + row, slopes, inputs[i], layer.outputs);
        input_slopes[i] += dot(model->learner.now.flat + row, slopes, layer.outputs);
    }
    add_scaled(model->learner.gradient.flat + layer.biases, slopes, 1, layer.outputs);
}

static void run_policy(struct model *model, const struct example *example)
{
    struct trace *trace = &model->trace;
    run_layer(model, POLICY_LAYER, trace->hidden, trace->wanted);
    float *wanted = trace->wanted + CELL_WIDTH;
    for (int i = 0; i < LINE_WIDTH; i++)
        wanted[i] = clamp(wanted[i], -MAX_LINE_WANTED, MAX_LINE_WANTED);
    for (int l = 0; l < example->line_count; l++)
        EACH_FLOATS (i, LINE_WIDTH)
            *floats_at(trace->wanted_lines[l] + i) =
                floats_load(trace->lines[l] + i) * floats_load(wanted + i);
    for (int c = 0; c < example->move_count; c++) {
        const struct example_cell cell = example->cells[c];
        floats sums = {0};
        EACH_FLOATS (i, CELL_WIDTH)
            sums += floats_load(trace->cells[c] + i) * floats_load(trace->wanted + i);
        for (int d = 0; d < DIRECTION_COUNT; d++)
            EACH_FLOATS (i, LINE_WIDTH)
                sums += floats_load(trace->links[c][d] + i) *
                        floats_load(trace->wanted_lines[cell.lines[d]] + i);
        trace->prediction.priorities[c] = floats_total(sums) +
                                          model->learner.now.named.nearness[0][cell.nearness[0]] +
                                          model->learner.now.named.nearness[1][cell.nearness[1]] +
                                          (cell.is_on_path ? model->learner.now.named.on_path : 0);
    }
}

const struct prediction *model_predict(struct model *model, const struct example *example)
{
    struct trace *trace = &model->trace;
    run_board(model, example);
    run_layer(model, hidden_layer(example->danger), trace->pooled, trace->hidden);
    run_layer(model, DEEP_LAYER, trace->hidden, trace->deep);
    trace->prediction.log_odds = dot(model->learner.now.named.value, trace->deep, DEEP);
    run_policy(model, example);
    return &trace->prediction;
}

static void judge_policy(const float *priorities, const struct example *example, float *slopes,
                         struct losses *losses)
{
    float highest = priorities[0];
    for (int c = 0; c < example->move_count; c++)
        highest = fmaxf(highest, priorities[c]);
    float total = 0;
    for (int c = 0; c < example->move_count; c++)
        total += slopes[c] = expf(fmaxf(priorities[c] - highest, -30));
    losses->policy -= logf(slopes[example->best] / total);
    losses->rankings++;
    losses->best_ranked_first += priorities[example->best] == highest;
    for (int c = 0; c < example->move_count; c++)
        slopes[c] *= POLICY_SHARE / total;
    slopes[example->best] -= POLICY_SHARE;
}

/* From the priorities' slopes to those of `wanted`, and the policy's part of the lines'. */
static void learn_policy(struct model *model, const struct example *example)
{
    const struct trace *trace = &model->trace;
    struct slopes *slopes = &model->slopes;
    float wanted_slopes[BOARD_WIDTH] = {0};
    memset(slopes->lines, 0, (size_t)example->line_count * sizeof *slopes->lines);
    for (int c = 0; c < example->move_count; c++) {
        const struct example_cell cell = example->cells[c];
        float slope = slopes->priorities[c];
        add_scaled(wanted_slopes, trace->cells[c], slope, CELL_WIDTH);
        for (int d = 0; d < DIRECTION_COUNT; d++)
            add_scaled(slopes->lines[cell.lines[d]], trace->links[c][d], slope, LINE_WIDTH);
        for (int age = 0; age < 2; age++)
            if (cell.nearness[age] != NOT_NEAR)
                model->learner.gradient.named.nearness[age][cell.nearness[age]] += slope;
        model->learner.gradient.named.on_path += cell.is_on_path ? slope : 0;
    }
    const float *wanted = trace->wanted + CELL_WIDTH;
    for (int l = 0; l < example->line_count; l++) {
        EACH_FLOATS (i, LINE_WIDTH) {
            *floats_at(wanted_slopes + CELL_WIDTH + i) +=
                floats_load(slopes->lines[l] + i) * floats_load(trace->lines[l] + i);
            *floats_at(slopes->lines[l] + i) *= floats_load(wanted + i);
        }
    }
    for (int i = 0; i < LINE_WIDTH; i++)
        if (fabsf(wanted[i]) >= MAX_LINE_WANTED)
            wanted_slopes[CELL_WIDTH + i] = 0;
    memcpy(slopes->wanted, wanted_slopes, sizeof wanted_slopes);
}

static void learn_layers(struct model *model, const struct example *example)
{
    const struct trace *trace = &model->trace;
    struct slopes *slopes = &model->slopes;
    float deep_slopes[DEEP] = {0};
    float hidden_slopes[HIDDEN] = {0};
    add_scaled(model->learner.gradient.named.value, trace->deep, slopes->log_odds, DEEP);
    add_scaled(deep_slopes, model->learner.now.named.value, slopes->log_odds, DEEP);
    learn_layer(model, DEEP_LAYER, trace->hidden, trace->deep, deep_slopes, hidden_slopes);
    learn_layer(model, POLICY_LAYER, trace->hidden, trace->wanted, slopes->wanted, hidden_slopes);
    memset(slopes->pooled, 0, sizeof slopes->pooled);
    learn_layer(model, hidden_layer(example->danger), trace->pooled, trace->hidden, hidden_slopes,
                slopes->pooled);
}

static void learn_lines(struct model *model, const struct example *example)
{
    struct slopes *slopes = &model->slopes;
    for (int l = 0; l < example->line_count; l++) {
        float *line = slopes->lines[l];
        const float *signals = model->trace.lines[l];
        EACH_FLOATS (i, LINE_WIDTH) {
            floats of_pool = floats_load(slopes->pooled + CELL_WIDTH + i) * (1.0F / POOL_DIVISOR);
            *floats_at(line + i) = slope_through(
                signals + i, floats_load(line + i) + of_pool * floats_load(signals + i));
        }
        add_scaled(model->learner.gradient.named.thresholds, line, -1, LINE_WIDTH);
    }
}

static inline void learn_cell(struct model *model, struct example_cell cell, int c)
{
    const struct trace *trace = &model->trace;
    const struct slopes *slopes = &model->slopes;
    float slope = slopes->priorities[c];
    EACH_FLOATS (i, CELL_WIDTH) {
        floats input = slope_through(trace->cells[c] + i,
                                     floats_load(slopes->pooled + i) * (1.0F / POOL_DIVISOR) +
                                         slope * floats_load(trace->wanted + i));
        for (int d = 0; d < DIRECTION_COUNT && i < LINE_WIDTH; d++) {
            floats link =
                slope_through(trace->links[c][d] + i,
                              floats_load(slopes->lines[cell.lines[d]] + i) +
                                  slope * floats_load(trace->wanted_lines[cell.lines[d]] + i));
            input += link;
            for (int side = 0; side < 2; side++)
                *floats_at(model->learner.row_gradients[side][cell.rows[side][d]] + CELL_WIDTH +
                           i) += link;
        }
        for (int d = 0; d < DIRECTION_COUNT; d++)
            for (int side = 0; side < 2; side++)
                *floats_at(model->learner.row_gradients[side][cell.rows[side][d]] + i) += input;
    }
}

void model_run(struct model *model, const struct example *example, bool learns,
               struct losses *losses)
{
    const struct prediction *prediction = model_predict(model, example);
    struct slopes *slopes = &model->slopes;
    float log_odds = clamp(prediction->log_odds, -15, 15);
    losses->value += log1pf(expf(log_odds)) - example->win_chance * log_odds;
    losses->positions++;
    slopes->log_odds = 1 / (1 + expf(-log_odds)) - example->win_chance;
    memset(slopes->priorities, 0, (size_t)example->cell_count * sizeof *slopes->priorities);
    if (example->best != NO_BEST)
        judge_policy(prediction->priorities, example, slopes->priorities, losses);
    if (!learns)
        return;
    learn_policy(model, example);
    learn_layers(model, example);
    learn_lines(model, example);
    for (int c = 0; c < example->cell_count; c++)
        learn_cell(model, example->cells[c], c);
}
