#include "common/base/elo.h"

#include <math.h>

static const double DEVIATIONS_FOR_95_PERCENT = 1.96;

void elo_add(struct elo_sample *sample, double score)
{
    sample->count++;
    sample->sum += score;
    sample->squares += score * score;
}

static double difference_at(double share)
{
    return share <= 0 ? -INFINITY : share >= 1 ? INFINITY : 400 * log10(share / (1 - share));
}

/*
 * The scores' variance, as a part of what it would be without draws. A win and a loss are added, so
 * that a few draws don't pass for certainty.
 */
static double relative_variance(struct elo_sample sample)
{
    elo_add(&sample, 0);
    elo_add(&sample, 1);
    double mean = sample.sum / sample.count;
    return (sample.squares / sample.count - mean * mean) / (mean * (1 - mean));
}

/* Wilson's interval, which unlike the normal one holds for short and one-sided runs. */
struct elo_estimate elo_estimate(struct elo_sample sample)
{
    double share = sample.sum / sample.count;
    double weight = pow(DEVIATIONS_FOR_95_PERCENT, 2) * relative_variance(sample) / sample.count;
    double centre = (share + weight / 2) / (1 + weight);
    double reach = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight);
    return (struct elo_estimate){
        .share = share,
        .difference = difference_at(share),
        .low = difference_at(share > 0 ? centre - reach : 0),
        .high = difference_at(share < 1 ? centre + reach : 1),
    };
}
