#include "server/loop/stats.h"

const int64_t HISTOGRAM_BOUNDS_US[HISTOGRAM_BUCKETS] = {
    100, 250, 500, 1000, 2500, 5000, 10000, 25000, 50000, 100000, 250000, 1000000,
};

struct stats stats;

void histogram_add(struct histogram *histogram, int64_t duration_us)
{
    histogram->count++;
    histogram->sum_us += duration_us;
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++)
        histogram->at_most[i] += duration_us <= HISTOGRAM_BOUNDS_US[i];
}
