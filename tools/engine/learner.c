#include "tools/engine/learner.h"

#include <math.h>
#include <string.h>

#include "common/base/macros.h"
#include "tools/engine/floats.h"

static const float WEIGHT_DECAY = 0.02F;
static const float MAX_WEIGHT = 3.9F; /* keeps the engine's sums within 32 bits */

static void prepare_rows(struct learner *learner)
{
    for (int number = 0; number < FEATURE_ROWS; number++) {
        float *row = learner->rows[0][number];
        memcpy(row, learner->now.named.features[number], BOARD_WIDTH * sizeof *row);
        if (number >= FEATURE_COUNT)
            add_scaled(row, learner->now.named.features[number - FEATURE_COUNT], 1, BOARD_WIDTH);
        for (int i = 0; i < BOARD_WIDTH; i++)
            row[i] = rintf(row[i] * SIGNAL_ONE) / SIGNAL_ONE;
        for (int i = 0; i < BOARD_WIDTH; i += VIEW_WIDTH)
            memcpy(learner->rows[1][number] + i, row + other_view(i), VIEW_WIDTH * sizeof *row);
    }
}

#define BYTES(name) sizeof((struct parameters *)0)->name
#define PART(name, one, outputs, spread)                                                           \
    {                                                                                              \
        PLACE(name), BYTES(name), outputs, one, spread                                             \
    }

/* Where each part lies among the parameters, and so among the weights. */
static const struct part {
    size_t first;
    size_t bytes;
    size_t outputs; /* of a layer; else 0 */
    float one;
    float spread; /* of the random start */
} PARTS[] = {
    PART(features, SIGNAL_ONE, 0, 0.05F),
    PART(thresholds, SIGNAL_ONE, 0, 0.5F),
    PART(hidden, WEIGHT_ONE, HIDDEN, 0.15F),
    PART(hidden_bias, WEIGHT_ONE, 0, 0.1F),
    PART(deep, WEIGHT_ONE, DEEP, 0.18F),
    PART(deep_bias, WEIGHT_ONE, 0, 0.1F),
    PART(policy, WEIGHT_ONE, BOARD_WIDTH, 0.05F),
    PART(policy_bias, WEIGHT_ONE, 0, 0.2F),
    PART(value, WEIGHT_ONE, 0, 0.2F),
    PART(nearness, SIGNAL_ONE, 0, 0),
    PART(on_path, SIGNAL_ONE, 0, 0),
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

void learner_start(struct learner *learner, const struct weights *start, struct random *random)
{
    memset(learner, 0, sizeof *learner);
    learner->has_start = start != NULL;
    int16_t numbers[PARAMETER_COUNT] = {0};
    if (start)
        memcpy(numbers, start, sizeof numbers);
    for (const struct part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++) {
        for (size_t i = 0; i < part->bytes / sizeof(float); i++) {
            float chance = (float)(random_below(random, 2001) - 1000) / 1000;
            learner->now.flat[part->first + i] =
                start ? (float)numbers[place_in_weights(part, i)] / part->one
                      : chance * part->spread;
        }
    }
    for (int row = 0; row < FEATURE_COUNT; row++) {
        float *with_fouls = learner->now.named.features[FEATURE_COUNT + row];
        if (start)
            add_scaled(with_fouls, learner->now.named.features[row], -1, BOARD_WIDTH);
        else
            memset(with_fouls, 0, BOARD_WIDTH * sizeof *with_fouls);
    }
    keep_thresholds_positive(&learner->now.named);
    prepare_rows(learner);
}

void learner_round(const struct learner *learner, struct weights *weights)
{
    int16_t rounded[PARAMETER_COUNT];
    for (const struct part *part = PARTS; part < PARTS + COUNT_OF(PARTS); part++)
        for (size_t i = 0; i < part->bytes / sizeof(float); i++)
            rounded[place_in_weights(part, i)] =
                (int16_t)lrintf(learner->now.flat[part->first + i] * part->one);
    memcpy(weights, rounded, sizeof rounded);
    for (int row = 0; row < FEATURE_ROWS; row++) {
        /* A feature that was never learnt is still random, and zeros compress better. */
        bool is_used = learner->has_start;
        for (int i = 0; i < BOARD_WIDTH; i++)
            is_used |= learner->variance.named.features[row % FEATURE_COUNT][i] > 0;
        for (int i = 0; i < BOARD_WIDTH; i++)
            weights->features[row][i] =
                (int16_t)(is_used ? lrintf(learner->rows[0][row][i] * SIGNAL_ONE) : 0);
    }
}

static void gather_row_gradients(struct learner *learner)
{
    for (int row = 0; row < FEATURE_ROWS; row++) {
        float *gradient = learner->gradient.named.features[row];
        memcpy(gradient, learner->row_gradients[0][row], BOARD_WIDTH * sizeof *gradient);
        for (int i = 0; i < BOARD_WIDTH; i += VIEW_WIDTH)
            add_scaled(gradient + i, learner->row_gradients[1][row] + other_view(i), 1, VIEW_WIDTH);
        if (row >= FEATURE_COUNT)
            add_scaled(learner->gradient.named.features[row - FEATURE_COUNT], gradient, 1,
                       BOARD_WIDTH);
    }
    memset(learner->row_gradients, 0, sizeof learner->row_gradients);
}

void learner_step(struct learner *learner, float rate)
{
    const float mean_memory = 0.9F;
    const float variance_memory = 0.998F;
    gather_row_gradients(learner);
    float steps = (float)++learner->steps;
    float warm_up = sqrtf(1 - powf(variance_memory, steps)) / (1 - powf(mean_memory, steps));
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        float slope = learner->gradient.flat[i];
        float mean = mean_memory * learner->mean.flat[i] + (1 - mean_memory) * slope;
        float variance =
            variance_memory * learner->variance.flat[i] + (1 - variance_memory) * slope * slope;
        float weight = learner->now.flat[i] * (variance > 0 ? 1 - rate * WEIGHT_DECAY : 1) -
                       rate * warm_up * mean / (sqrtf(variance) + 1e-3F);
        learner->now.flat[i] = clamp(weight, -MAX_WEIGHT, MAX_WEIGHT);
        /* Kept from becoming denormal, and slow. A variance above 0 also marks a weight as used. */
        learner->mean.flat[i] = fabsf(mean) < 1e-20F ? 0 : mean;
        learner->variance.flat[i] = variance > 0 ? fmaxf(variance, 1e-20F) : 0;
        learner->gradient.flat[i] = 0;
    }
    keep_thresholds_positive(&learner->now.named);
    prepare_rows(learner);
}
