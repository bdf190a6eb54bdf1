/* What the server counts, for `admin status` and --metrics. For the loop's thread only. */
#pragma once

#include <stdint.h>

#include "common/match/refusal.h"

enum { HISTOGRAM_BUCKETS = 12 };

extern const int64_t HISTOGRAM_BOUNDS_US[HISTOGRAM_BUCKETS];

struct histogram {
    int64_t at_most[HISTOGRAM_BUCKETS];
    int64_t count;
    int64_t sum_us;
};

struct stats {
    int64_t connections; /* open now */
    int64_t connections_accepted;
    int64_t connections_refused;
    int64_t connections_resumed; /* with a TLS ticket */
    int64_t games_started;
    int64_t moves;
    int64_t errors[ERROR_CODE_COUNT];
    int64_t failed_commits;
    struct histogram commit_time;
    struct histogram loop_lag;
};

extern struct stats stats;

void histogram_add(struct histogram *histogram, int64_t duration_us);
