/* Figures, and how they are printed. */
#pragma once

#include <stdbool.h>

#include "common/base/macros.h"

/* Starts as {0}. */
struct series {
    double *values;
    int count, capacity;
};

void series_add(struct series *series, double value);

/* These sort the series. They give NAN if it is empty. */
double series_quantile(struct series *series, double fraction);
double series_median(struct series *series);

/* Each value over its counterpart. Neither series may have been sorted yet. */
struct series series_divide(const struct series *above, const struct series *below);

/* Empties it. */
void series_free(struct series *series);

PRINTF_LIKE(1, 2) void report_heading(const char *format, ...);
PRINTF_LIKE(1, 2) void report_note(const char *format, ...);

/*
 * Prints the median, the range and, unless `base` is NAN, the ratio to that. Returns the median,
 * and empties the series. One that is empty already isn't printed.
 */
double report_series(const char *label, struct series *series, double base);

enum bound { AT_MOST, BELOW, AT_LEAST };

/* A target is skipped if its figure or its limit is NAN. */
void report_target(const char *what, double figure, enum bound bound, double limit);

/* Repeats every target. */
void report_summary(void);
