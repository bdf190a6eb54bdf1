#include "tools/engine/model.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

enum { PARAMETER_COUNT = sizeof(struct parameters) / sizeof(float) };

static const float POLICY_SHARE = 0.12F;
static const float WEIGHT_DECAY = 0.02F;
static const float MAX_WEIGHT = 3.9F; /* keeps the engine's sums within 32 bits */
static const float MAX_CELL = (float)CELL_LIMIT / SIGNAL_ONE;

union vector {
    struct parameters named;
    float flat[PARAMETER_COUNT];
};

struct model {
    /* Rounded as the engine has them, for the mover and (views swapped) for the enemy. */
    alignas(64) float lines[2][LINE_ROWS][CHANNELS];
    float line_gradients[2][LINE_ROWS][CHANNELS];

    /* The last example's signals. */
    float cells[BOARD_MAX_CELLS][CHANNELS];
    float pooled[CHANNELS];
    float hidden[HIDDEN];
    float wanted[CHANNELS];

    union vector now;
    union vector gradient;
    union vector mean;
    union vector variance;
    int steps;
    bool was_seen[LINE_ROWS];
};

static inline float dot(const float *a, const float *b, int count)
{
    float sum = 0;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static inline void add_scaled(float *restrict to, const float *restrict from, float scale,
                              int count)
{
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        to[i] += scale * from[i];
}

static int other_view(int channel)
{
    return (channel + VIEW_WIDTH) % CHANNELS;
}

static void prepare_lines(struct model *model)
{
    for (int row = 0; row < LINE_ROWS; row++) {
        float *line = model->lines[0][row];
        memcpy(line, model->now.named.lines[row], sizeof model->lines[0][row]);
        if (row >= FEATURE_COUNT)
            add_scaled(line, model->now.named.lines[row - FEATURE_COUNT], 1, CHANNELS);
        for (int i = 0; i < CHANNELS; i++)
            line[i] = rintf(line[i] * SIGNAL_ONE) / SIGNAL_ONE;
        memcpy(model->lines[1][row], line + VIEW_WIDTH, VIEW_WIDTH * sizeof *line);
        memcpy(model->lines[1][row] + VIEW_WIDTH, line, VIEW_WIDTH * sizeof *line);
    }
}

/* Where each part lies in struct parameters, and so at half that offset in struct weights. */
#define PART(name, one, spread)                                                                    \
    {                                                                                              \
        offsetof(struct parameters, name) / sizeof(float),                                         \
            sizeof((struct parameters *)0)->name / sizeof(float), one, spread                      \
    }

static const struct part {
    size_t first;
    size_t count;
    float one;
    float spread; /* of the random start */
} PARTS[] = {
    PART(lines, SIGNAL_ONE, 0.05F),      PART(hidden, WEIGHT_ONE, 0.15F),
    PART(hidden_bias, SIGNAL_ONE, 0.1F), PART(value, WEIGHT_ONE, 0.2F),
    PART(policy, WEIGHT_ONE, 0.05F),     PART(policy_bias, WEIGHT_ONE, 0.2F),
    PART(nearness, SIGNAL_ONE, 0),
};

_Static_assert(sizeof(struct weights) == PARAMETER_COUNT * sizeof(int16_t), "the same layout");

struct model *model_new(bool from_engine, struct random *random)
{
    struct model *model = must_have(aligned_alloc(alignof(struct model), sizeof *model));
    memset(model, 0, sizeof *model);
    int16_t present[PARAMETER_COUNT];
    memcpy(present, &WEIGHTS, sizeof present);
    for (const struct part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++) {
        for (size_t i = part->first; i < part->first + part->count; i++) {
            float chance = (float)(random_below(random, 2001) - 1000) / 1000;
            model->now.flat[i] =
                from_engine ? (float)present[i] / part->one : chance * part->spread;
        }
    }
    for (int row = 0; row < FEATURE_COUNT; row++) {
        float *with_fouls = model->now.named.lines[FEATURE_COUNT + row];
        if (from_engine)
            add_scaled(with_fouls, model->now.named.lines[row], -1, CHANNELS);
        else
            memset(with_fouls, 0, CHANNELS * sizeof *with_fouls);
    }
    prepare_lines(model);
    return model;
}

void model_round(const struct model *model, struct weights *weights)
{
    int16_t rounded[PARAMETER_COUNT];
    for (const struct part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++)
        for (size_t i = part->first; i < part->first + part->count; i++)
            rounded[i] = (int16_t)lrintf(model->now.flat[i] * part->one);
    memcpy(weights, rounded, sizeof rounded);
    for (int row = 0; row < LINE_ROWS; row++) {
        bool is_used = model->was_seen[row % FEATURE_COUNT] || model->was_seen[row];
        for (int i = 0; i < CHANNELS; i++)
            weights->lines[row][i] =
                (int16_t)(is_used ? lrintf(model->lines[0][row][i] * SIGNAL_ONE) : 0);
    }
}

static void run_forward(struct model *model, const struct example *example)
{
    const struct parameters *now = &model->now.named;
    float pooled[CHANNELS] = {0};
    for (int c = 0; c < example->cell_count; c++) {
        const struct example_cell cell = example->cells[c];
#pragma GCC unroll 8
        for (int i = 0; i < CHANNELS; i++) {
            float sum = 0;
#pragma GCC unroll 4
            for (int d = 0; d < DIRECTION_COUNT; d++)
                sum += model->lines[0][cell.rows[0][d]][i] + model->lines[1][cell.rows[1][d]][i];
            model->cells[c][i] = fminf(fmaxf(sum, 0), MAX_CELL);
            pooled[i] += model->cells[c][i] / POOL_DIVISOR;
        }
    }
    memcpy(model->pooled, pooled, sizeof pooled);
    for (int i = 0; i < HIDDEN; i++)
        model->hidden[i] = fmaxf(dot(now->hidden[i], pooled, CHANNELS) + now->hidden_bias[i], 0);
    for (int i = 0; i < CHANNELS; i++)
        model->wanted[i] = dot(now->policy[i], model->hidden, HIDDEN) + now->policy_bias[i];
}

/* Sets the slope of the loss for each move's priority. */
static void judge_policy(const struct model *model, const struct example *example, float *slopes,
                         struct losses *losses)
{
    int first = 0;
    for (int c = 0; c < example->move_count; c++) {
        slopes[c] = dot(model->cells[c], model->wanted, CHANNELS);
        for (int age = 0; age < 2; age++)
            slopes[c] += model->now.named.nearness[age][example->cells[c].nearness[age]];
        if (slopes[c] > slopes[first])
            first = c;
    }
    float highest = slopes[first];
    float total = 0;
    for (int c = 0; c < example->move_count; c++)
        total += slopes[c] = expf(fmaxf(slopes[c] - highest, -30));
    losses->policy -= logf(slopes[example->best] / total);
    losses->rankings++;
    losses->best_ranked_first += first == example->best;
    for (int c = 0; c < example->move_count; c++)
        slopes[c] = POLICY_SHARE * (slopes[c] / total - (float)(c == example->best));
}

static void learn_head(struct model *model, const struct example *example, float value_slope,
                       const float *move_slopes, float *pooled_slopes)
{
    const struct parameters *now = &model->now.named;
    struct parameters *gradient = &model->gradient.named;
    float wanted_slopes[CHANNELS] = {0};
    for (int c = 0; c < example->move_count; c++) {
        add_scaled(wanted_slopes, model->cells[c], move_slopes[c], CHANNELS);
        for (int age = 0; age < 2; age++)
            if (example->cells[c].nearness[age] != NOT_NEAR)
                gradient->nearness[age][example->cells[c].nearness[age]] += move_slopes[c];
    }

    float hidden_slopes[HIDDEN] = {0};
    add_scaled(gradient->value, model->hidden, value_slope, HIDDEN);
    add_scaled(hidden_slopes, now->value, value_slope, HIDDEN);
    add_scaled(gradient->policy_bias, wanted_slopes, 1, CHANNELS);
    for (int i = 0; i < CHANNELS; i++) {
        add_scaled(gradient->policy[i], model->hidden, wanted_slopes[i], HIDDEN);
        add_scaled(hidden_slopes, now->policy[i], wanted_slopes[i], HIDDEN);
    }
    for (int i = 0; i < HIDDEN; i++) {
        if (model->hidden[i] <= 0)
            continue;
        gradient->hidden_bias[i] += hidden_slopes[i];
        add_scaled(gradient->hidden[i], model->pooled, hidden_slopes[i], CHANNELS);
        add_scaled(pooled_slopes, now->hidden[i], hidden_slopes[i] / POOL_DIVISOR, CHANNELS);
    }
}

static void learn_lines(struct model *model, const struct example *example,
                        const float *move_slopes, const float *pooled_slopes)
{
    for (int c = 0; c < example->cell_count; c++) {
        float slopes[CHANNELS];
        for (int i = 0; i < CHANNELS; i++) {
            float slope = pooled_slopes[i] + move_slopes[c] * model->wanted[i];
            slopes[i] = (model->cells[c][i] > 0) & (model->cells[c][i] < MAX_CELL) ? slope : 0;
        }
        for (int side = 0; side < 2; side++) {
            for (int d = 0; d < DIRECTION_COUNT; d++) {
                int row = example->cells[c].rows[side][d];
                add_scaled(model->line_gradients[side][row], slopes, 1, CHANNELS);
                model->was_seen[row] = true;
            }
        }
    }
}

void model_run(struct model *model, const struct example *example, bool learns,
               struct losses *losses)
{
    run_forward(model, example);
    float log_odds = dot(model->now.named.value, model->hidden, HIDDEN);
    log_odds = fminf(fmaxf(log_odds, -15), 15);
    losses->value += log1pf(expf(log_odds)) - example->win_chance * log_odds;
    losses->positions++;

    float move_slopes[BOARD_MAX_CELLS];
    memset(move_slopes, 0, (size_t)example->cell_count * sizeof *move_slopes);
    if (example->best != NO_BEST)
        judge_policy(model, example, move_slopes, losses);
    if (!learns)
        return;
    float pooled_slopes[CHANNELS] = {0};
    float value_slope = 1 / (1 + expf(-log_odds)) - example->win_chance;
    learn_head(model, example, value_slope, move_slopes, pooled_slopes);
    learn_lines(model, example, move_slopes, pooled_slopes);
}

static void gather_line_gradients(struct model *model)
{
    for (int row = 0; row < LINE_ROWS; row++) {
        float *gradient = model->gradient.named.lines[row];
        for (int i = 0; i < CHANNELS; i++)
            gradient[i] =
                model->line_gradients[0][row][i] + model->line_gradients[1][row][other_view(i)];
        if (row >= FEATURE_COUNT)
            add_scaled(model->gradient.named.lines[row - FEATURE_COUNT], gradient, 1, CHANNELS);
    }
    memset(model->line_gradients, 0, sizeof model->line_gradients);
}

void model_step(struct model *model, float rate)
{
    const float mean_memory = 0.9F;
    const float variance_memory = 0.998F;
    gather_line_gradients(model);
    float steps = (float)++model->steps;
    float warm_up = sqrtf(1 - powf(variance_memory, steps)) / (1 - powf(mean_memory, steps));
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        float slope = model->gradient.flat[i];
        float mean = mean_memory * model->mean.flat[i] + (1 - mean_memory) * slope;
        float variance =
            variance_memory * model->variance.flat[i] + (1 - variance_memory) * slope * slope;
        float weight = model->now.flat[i] * (1 - rate * WEIGHT_DECAY) -
                       rate * warm_up * mean / (sqrtf(variance) + 1e-3F);
        model->now.flat[i] = fminf(fmaxf(weight, -MAX_WEIGHT), MAX_WEIGHT);
        /* Flushed to zero before they become denormal, and slow. */
        model->mean.flat[i] = fabsf(mean) < 1e-20F ? 0 : mean;
        model->variance.flat[i] = variance < 1e-20F ? 0 : variance;
        model->gradient.flat[i] = 0;
    }
    prepare_lines(model);
}
