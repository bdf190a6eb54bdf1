/* A "slope" is the derivative of the loss by some signal. */
#include "tools/engine/model.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "tools/engine/floats.h"

/*
 * struct weights, but a layer has a row for each input, and a feature's row for a side with fouls
 * is added to its ordinary row, so that renju learns from the other rules too.
 */
struct parameters {
    float features[FEATURE_ROWS][BOARD_WIDTH];
    float thresholds[LINE_WIDTH];
    float hidden[BOARD_WIDTH][HIDDEN];
    float hidden_bias[HIDDEN];
    float deep[HIDDEN][HIDDEN];
    float deep_bias[HIDDEN];
    float policy[HIDDEN][BOARD_WIDTH];
    float policy_bias[BOARD_WIDTH];
    float value[HIDDEN];
    float nearness[2][NEARNESS_SLOTS];
};

enum { PARAMETER_COUNT = sizeof(struct parameters) / sizeof(float) };

_Static_assert(sizeof(struct weights) == PARAMETER_COUNT * sizeof(int16_t), "the same layout");

static const float POLICY_SHARE = 0.35F;
static const float WEIGHT_DECAY = 0.02F;
static const float MAX_WEIGHT = 3.9F; /* keeps the engine's sums within 32 bits */
static const float MAX_SIGNAL = (float)SIGNAL_LIMIT / SIGNAL_ONE;
static const float MAX_LINE_WANTED = (float)LINE_WANTED_LIMIT / WEIGHT_ONE;

union vector {
    alignas(64) struct parameters named;
    float flat[PARAMETER_COUNT];
};

/* What the last example gave rise to. */
struct trace {
    alignas(64) float cells[BOARD_MAX_CELLS][CELL_WIDTH];
    float links[BOARD_MAX_CELLS][DIRECTION_COUNT][LINE_WIDTH];
    float lines[MAX_LINES][LINE_WIDTH];
    float wanted_lines[MAX_LINES][LINE_WIDTH];
    float pooled[BOARD_WIDTH];
    float hidden[HIDDEN];
    float deep[HIDDEN];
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
    /* Rounded as the engine has them, for the mover and (views swapped) for the enemy. */
    alignas(64) float rows[2][FEATURE_ROWS][BOARD_WIDTH];
    float row_gradients[2][FEATURE_ROWS][BOARD_WIDTH];
    struct trace trace;
    struct slopes slopes;

    union vector now;
    union vector gradient;
    union vector mean;
    union vector variance;
    int steps;
};

static inline float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

/* A signal that was clamped passes no slope back. */
static inline floats slope_through(const float *signals, floats slopes)
{
    return floats_where((floats_load(signals) > 0) & (floats_load(signals) < MAX_SIGNAL), slopes);
}

static void prepare_rows(struct model *model)
{
    for (int number = 0; number < FEATURE_ROWS; number++) {
        float *row = model->rows[0][number];
        memcpy(row, model->now.named.features[number], BOARD_WIDTH * sizeof *row);
        if (number >= FEATURE_COUNT)
            add_scaled(row, model->now.named.features[number - FEATURE_COUNT], 1, BOARD_WIDTH);
        for (int i = 0; i < BOARD_WIDTH; i++)
            row[i] = rintf(row[i] * SIGNAL_ONE) / SIGNAL_ONE;
        for (int i = 0; i < BOARD_WIDTH; i += VIEW_WIDTH)
            memcpy(model->rows[1][number] + i, row + other_view(i), VIEW_WIDTH * sizeof *row);
    }
}

#define PART(name, one, outputs, spread)                                                           \
    {                                                                                              \
        offsetof(struct parameters, name) / sizeof(float),                                         \
            sizeof((struct parameters *)0)->name / sizeof(float), outputs, one, spread             \
    }

/* Where each part lies among the parameters, and so among the weights. */
static const struct part {
    size_t first;
    size_t count;
    size_t outputs; /* of a layer; else 0 */
    float one;
    float spread; /* of the random start */
} PARTS[] = {
    PART(features, SIGNAL_ONE, 0, 0.05F),
    PART(thresholds, SIGNAL_ONE, 0, 0.5F),
    PART(hidden, WEIGHT_ONE, HIDDEN, 0.15F),
    PART(hidden_bias, WEIGHT_ONE, 0, 0.1F),
    PART(deep, WEIGHT_ONE, HIDDEN, 0.25F),
    PART(deep_bias, WEIGHT_ONE, 0, 0.1F),
    PART(policy, WEIGHT_ONE, BOARD_WIDTH, 0.05F),
    PART(policy_bias, WEIGHT_ONE, 0, 0.2F),
    PART(value, WEIGHT_ONE, 0, 0.2F),
    PART(nearness, SIGNAL_ONE, 0, 0),
};

/* Where the engine keeps a part's number `i`: it has a layer's rows in pairs, interleaved. */
static size_t place_in_weights(const struct part *part, size_t i)
{
    if (part->outputs == 0)
        return part->first + i;
    size_t input = i / part->outputs;
    return part->first + 2 * (input / 2 * part->outputs + i % part->outputs) + input % 2;
}

static void keep_thresholds_positive(struct parameters *parameters)
{
    for (int i = 0; i < LINE_WIDTH; i++)
        parameters->thresholds[i] = fmaxf(parameters->thresholds[i], 0);
}

struct model *model_new(const struct weights *start, struct random *random)
{
    struct model *model = must_have(aligned_alloc(alignof(struct model), sizeof *model));
    memset(model, 0, sizeof *model);
    int16_t numbers[PARAMETER_COUNT] = {0};
    if (start)
        memcpy(numbers, start, sizeof numbers);
    for (const struct part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++) {
        for (size_t i = 0; i < part->count; i++) {
            float chance = (float)(random_below(random, 2001) - 1000) / 1000;
            model->now.flat[part->first + i] =
                start ? (float)numbers[place_in_weights(part, i)] / part->one
                      : chance * part->spread;
        }
    }
    for (int row = 0; row < FEATURE_COUNT; row++) {
        float *with_fouls = model->now.named.features[FEATURE_COUNT + row];
        if (start)
            add_scaled(with_fouls, model->now.named.features[row], -1, BOARD_WIDTH);
        else
            memset(with_fouls, 0, BOARD_WIDTH * sizeof *with_fouls);
    }
    keep_thresholds_positive(&model->now.named);
    prepare_rows(model);
    return model;
}

void model_round(const struct model *model, struct weights *weights)
{
    int16_t rounded[PARAMETER_COUNT];
    for (const struct part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++)
        for (size_t i = 0; i < part->count; i++)
            rounded[place_in_weights(part, i)] =
                (int16_t)lrintf(model->now.flat[part->first + i] * part->one);
    memcpy(weights, rounded, sizeof rounded);
    for (int row = 0; row < FEATURE_ROWS; row++) {
        /* A feature that never occurred is still random, and zeros compress better. */
        bool is_used = false;
        for (int i = 0; i < BOARD_WIDTH; i++)
            is_used |= model->variance.named.features[row % FEATURE_COUNT][i] > 0;
        for (int i = 0; i < BOARD_WIDTH; i++)
            weights->features[row][i] =
                (int16_t)(is_used ? lrintf(model->rows[0][row][i] * SIGNAL_ONE) : 0);
    }
}

static inline void run_cell(struct model *model, struct example_cell cell, int c, float *pooled)
{
    struct trace *trace = &model->trace;
    EACH_FLOATS (i, CELL_WIDTH) {
        floats input = {0};
        for (int d = 0; d < DIRECTION_COUNT; d++)
            input += floats_load(model->rows[0][cell.rows[0][d]] + i) +
                     floats_load(model->rows[1][cell.rows[1][d]] + i);
        floats signal = floats_clamp(input, MAX_SIGNAL);
        *floats_at(trace->cells[c] + i) = signal;
        *floats_at(pooled + i) += signal * (1.0F / POOL_DIVISOR);
        for (int d = 0; d < DIRECTION_COUNT && i < LINE_WIDTH; d++) {
            floats link = input + floats_load(model->rows[0][cell.rows[0][d]] + CELL_WIDTH + i) +
                          floats_load(model->rows[1][cell.rows[1][d]] + CELL_WIDTH + i);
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
        EACH_FLOATS (i, LINE_WIDTH)
            *floats_at(line + i) = floats_clamp(
                floats_load(line + i) - floats_load(model->now.named.thresholds + i), MAX_SIGNAL);
        add_scaled(pooled + CELL_WIDTH, line, 1.0F / POOL_DIVISOR, LINE_WIDTH);
    }
    memcpy(trace->pooled, pooled, sizeof pooled);
}

/* In a struct parameters, a layer's biases follow its rows, as if for one more input of 1. */
struct layer {
    size_t first;
    int inputs;
    int outputs;
    float floor; /* of each output */
};

#define LAYER(name, inputs, outputs, floor)                                                        \
    {                                                                                              \
        offsetof(struct parameters, name) / sizeof(float), inputs, outputs, floor                  \
    }

static const struct layer HIDDEN_LAYER = LAYER(hidden, BOARD_WIDTH, HIDDEN, 0);
static const struct layer DEEP_LAYER = LAYER(deep, HIDDEN, HIDDEN, 0);
static const struct layer POLICY_LAYER = LAYER(policy, HIDDEN, BOARD_WIDTH, -127);

static inline void run_layer(const struct model *model, struct layer layer, const float *inputs,
                             float *outputs)
{
    float sums[BOARD_WIDTH] = {0};
    const float *row = model->now.flat + layer.first;
    for (int i = 0; i < layer.inputs; i++, row += layer.outputs)
        add_scaled(sums, row, inputs[i], layer.outputs);
    for (int i = 0; i < layer.outputs; i++)
        outputs[i] = fmaxf(sums[i] + row[i], layer.floor);
}

static inline void learn_layer(struct model *model, struct layer layer, const float *inputs,
                               const float *outputs, const float *output_slopes,
                               float *input_slopes)
{
    float slopes[BOARD_WIDTH];
    for (int i = 0; i < layer.outputs; i++)
        slopes[i] = outputs[i] > layer.floor ? output_slopes[i] : 0;
    size_t row = layer.first;
    for (int i = 0; i < layer.inputs; i++, row += (size_t)layer.outputs) {
        add_scaled(model->gradient.flat + row, slopes, inputs[i], layer.outputs);
        input_slopes[i] += dot(model->now.flat + row, slopes, layer.outputs);
    }
    add_scaled(model->gradient.flat + row, slopes, 1, layer.outputs);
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
                                          model->now.named.nearness[0][cell.nearness[0]] +
                                          model->now.named.nearness[1][cell.nearness[1]];
    }
}

const struct prediction *model_predict(struct model *model, const struct example *example)
{
    struct trace *trace = &model->trace;
    run_board(model, example);
    run_layer(model, HIDDEN_LAYER, trace->pooled, trace->hidden);
    run_layer(model, DEEP_LAYER, trace->hidden, trace->deep);
    trace->prediction.log_odds = dot(model->now.named.value, trace->deep, HIDDEN);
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
                model->gradient.named.nearness[age][cell.nearness[age]] += slope;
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

static void learn_layers(struct model *model)
{
    const struct trace *trace = &model->trace;
    struct slopes *slopes = &model->slopes;
    float deep_slopes[HIDDEN] = {0};
    float hidden_slopes[HIDDEN] = {0};
    add_scaled(model->gradient.named.value, trace->deep, slopes->log_odds, HIDDEN);
    add_scaled(deep_slopes, model->now.named.value, slopes->log_odds, HIDDEN);
    learn_layer(model, DEEP_LAYER, trace->hidden, trace->deep, deep_slopes, hidden_slopes);
    learn_layer(model, POLICY_LAYER, trace->hidden, trace->wanted, slopes->wanted, hidden_slopes);
    memset(slopes->pooled, 0, sizeof slopes->pooled);
    learn_layer(model, HIDDEN_LAYER, trace->pooled, trace->hidden, hidden_slopes, slopes->pooled);
}

static void learn_lines(struct model *model, const struct example *example)
{
    struct slopes *slopes = &model->slopes;
    for (int l = 0; l < example->line_count; l++) {
        float *line = slopes->lines[l];
        add_scaled(line, slopes->pooled + CELL_WIDTH, 1.0F / POOL_DIVISOR, LINE_WIDTH);
        EACH_FLOATS (i, LINE_WIDTH)
            *floats_at(line + i) = slope_through(model->trace.lines[l] + i, floats_load(line + i));
        add_scaled(model->gradient.named.thresholds, line, -1, LINE_WIDTH);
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
                *floats_at(model->row_gradients[side][cell.rows[side][d]] + CELL_WIDTH + i) += link;
        }
        for (int d = 0; d < DIRECTION_COUNT; d++)
            for (int side = 0; side < 2; side++)
                *floats_at(model->row_gradients[side][cell.rows[side][d]] + i) += input;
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
    learn_layers(model);
    learn_lines(model, example);
    for (int c = 0; c < example->cell_count; c++)
        learn_cell(model, example->cells[c], c);
}

static void gather_row_gradients(struct model *model)
{
    for (int row = 0; row < FEATURE_ROWS; row++) {
        float *gradient = model->gradient.named.features[row];
        memcpy(gradient, model->row_gradients[0][row], BOARD_WIDTH * sizeof *gradient);
        for (int i = 0; i < BOARD_WIDTH; i += VIEW_WIDTH)
            add_scaled(gradient + i, model->row_gradients[1][row] + other_view(i), 1, VIEW_WIDTH);
        if (row >= FEATURE_COUNT)
            add_scaled(model->gradient.named.features[row - FEATURE_COUNT], gradient, 1,
                       BOARD_WIDTH);
    }
    memset(model->row_gradients, 0, sizeof model->row_gradients);
}

void model_step(struct model *model, float rate)
{
    const float mean_memory = 0.9F;
    const float variance_memory = 0.998F;
    gather_row_gradients(model);
    float steps = (float)++model->steps;
    float warm_up = sqrtf(1 - powf(variance_memory, steps)) / (1 - powf(mean_memory, steps));
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        float slope = model->gradient.flat[i];
        float mean = mean_memory * model->mean.flat[i] + (1 - mean_memory) * slope;
        float variance =
            variance_memory * model->variance.flat[i] + (1 - variance_memory) * slope * slope;
        float weight = model->now.flat[i] * (1 - rate * WEIGHT_DECAY) -
                       rate * warm_up * mean / (sqrtf(variance) + 1e-3F);
        model->now.flat[i] = clamp(weight, -MAX_WEIGHT, MAX_WEIGHT);
        /* Kept from becoming denormal, and slow. A variance above 0 also marks a weight as used. */
        model->mean.flat[i] = fabsf(mean) < 1e-20F ? 0 : mean;
        model->variance.flat[i] = variance > 0 ? fmaxf(variance, 1e-20F) : 0;
        model->gradient.flat[i] = 0;
    }
    keep_thresholds_positive(&model->now.named);
    prepare_rows(model);
}
