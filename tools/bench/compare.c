#include "tools/bench/compare.h"

#include <math.h>

#include "tools/bench/report.h"

const struct line_up WITH_RELAY = {.base = RELAY};
const struct line_up WITH_BROKERS = {.has = {[REDIS] = true, [NATS] = true}, .base = RELAY};

static bool takes_part(const struct line_up *line_up, enum server_kind kind)
{
    return plan.programs[kind] && (is_inarowd(kind) || kind == line_up->base || line_up->has[kind]);
}

void compare(measure *take, const struct line_up *line_up, int runs, double medians[SERVER_KINDS])
{
    struct series figures[SERVER_KINDS] = {0};
    for (int run = 0; run < runs; run++) {
        for (enum server_kind place = RELAY; place < SERVER_KINDS; place++) {
            enum server_kind kind = in_turn(place, run);
            if (!takes_part(line_up, kind))
                continue;
            struct subject server = {.kind = kind, .is_websocket = line_up->is_websocket};
            subject_start(&server);
            double figure = take(&server);
            subject_stop(&server);
            if (!isnan(figure))
                series_add(&figures[kind], figure);
        }
    }
    struct series ratios = series_divide(&figures[INAROWD], &figures[BASELINE]);
    double base = series_median(&figures[line_up->base]);
    for (enum server_kind kind = RELAY; kind < SERVER_KINDS; kind++)
        medians[kind] = report_series(SERVER_NAMES[kind], &figures[kind], base);
    report_series("inarowd / baseline, run by run", &ratios, NAN);
}
