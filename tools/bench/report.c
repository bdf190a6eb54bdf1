#include "tools/bench/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/text.h"

static struct text summary;

void series_add(struct series *series, double value)
{
    if (series->count == series->capacity) {
        series->capacity = 2 * series->capacity + 16;
        series->values = xrealloc(series->values, (size_t)series->capacity * sizeof value);
    }
    series->values[series->count++] = value;
}

static int compare_values(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double series_quantile(struct series *series, double fraction)
{
    if (series->count == 0)
        return NAN;
    qsort(series->values, (size_t)series->count, sizeof *series->values, compare_values);
    double place = fraction * (series->count - 1);
    double below = series->values[(int)floor(place)], above = series->values[(int)ceil(place)];
    return below + (above - below) * (place - floor(place));
}

double series_median(struct series *series)
{
    return series_quantile(series, 0.5);
}

struct series series_divide(const struct series *above, const struct series *below)
{
    struct series ratios = {0};
    for (int i = 0; i < above->count && i < below->count; i++)
        series_add(&ratios, above->values[i] / below->values[i]);
    return ratios;
}

void series_free(struct series *series)
{
    free(series->values);
    *series = (struct series){0};
}

static PRINTF_LIKE(2, 0) void print_line(const char *start, const char *format, va_list arguments)
{
    fputs(start, stdout);
    vprintf(format, arguments);
    putchar('\n');
}

void report_heading(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("\n", format, arguments);
    va_end(arguments);
}

void report_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("  ", format, arguments);
    va_end(arguments);
}

/* At least three digits in all. */
static int decimals(double value)
{
    return value >= 100 || value == 0 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
}

double report_series(const char *label, struct series *series, double base)
{
    double median = series_median(series);
    if (series->count == 0)
        return median;
    char range[64] = "";
    int places = decimals(median);
    if (series->count > 1)
        snprintf(range, sizeof range, "(%.*f-%.*f)", places, series_quantile(series, 0), places,
                 series_quantile(series, 1));
    printf("  %-36s %8.*f", label, places, median);
    if (!isnan(base))
        printf(" %-17s %5.2fx", range, median / base);
    else if (range[0])
        printf(" %s", range);
    putchar('\n');
    series_free(series);
    return median;
}

void report_target(const char *what, double figure, enum bound bound, double limit)
{
    static const char *const BOUNDS[] = {"at most", "below", "at least"};
    size_t start = summary.length;
    bool met = bound == AT_MOST ? figure <= limit
               : bound == BELOW ? figure < limit
                                : figure >= limit;
    if (isnan(figure) || isnan(limit))
        text_addf(&summary, "  skipped  %s\n", what);
    else
        text_addf(&summary, "  %-7s  %s: %.*f (%s %.4g)\n", met ? "met" : "SHORT", what,
                  decimals(figure), figure, BOUNDS[bound], limit);
    fputs(text_string(&summary) + start, stdout);
}

void report_summary(void)
{
    printf("\nEvery move arrived. The targets:\n%s", text_string(&summary));
    text_free(&summary);
}
