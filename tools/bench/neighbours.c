/* The row of bad neighbours: how much each load from one address slows the games of another. */
#include <math.h>
#include <stdio.h>

#include "tools/bench/neighbourhood.h"
#include "tools/bench/paced.h"

enum { MOST_TIMES_SLOWER = 3 };

/* One figure from each run. */
struct outcome {
    struct series quiet_ms, loaded_ms;
    struct series accepted, refused, connections, pages; /* by the load, from its start */
    bool was_cut_short;
};

static double median_move_ms(struct paced *bystanders)
{
    paced_play(bystanders, plan.sizes.bystander_phase_ms, NULL);
    return series_median(&bystanders->latencies_ms);
}

static void run_once(const struct load *load, enum server_kind kind, struct outcome *outcome)
{
    struct subject server = {.kind = kind, .has_metrics = true, .has_limits = true};
    subject_start(&server);
    struct paced bystanders;
    paced_open(&bystanders, &server, plan.sizes.bystander_games, plan.sizes.bystander_interval_ms);
    series_add(&outcome->quiet_ms, median_move_ms(&bystanders));

    struct neighbourhood *neighbours = neighbourhood_start(load, &server);
    outcome->was_cut_short |= !neighbours->is_set_up;
    series_add(&outcome->loaded_ms, median_move_ms(&bystanders));
    series_add(&outcome->accepted, (double)neighbours->accepted);
    series_add(&outcome->refused, (double)neighbours->refused);
    series_add(&outcome->connections, (double)neighbours->connections);
    series_add(&outcome->pages, (double)neighbours->pages);
    neighbourhood_stop(neighbours);

    paced_close(&bystanders);
    subject_stop(&server);
}

/* Returns the median of the runs' ratios. */
static double report_outcome(const struct load *load, enum server_kind kind,
                             struct outcome *outcome)
{
    struct series ratios = series_divide(&outcome->loaded_ms, &outcome->quiet_ms);
    char label[64];
    snprintf(label, sizeof label, "%s: %s", load->name, SERVER_NAMES[kind]);
    double ratio = report_series(label, &ratios, NAN);
    report_note("  %.2f ms, then %.2f; the load had %.0f ok and %.0f err on %.0f connections%s",
                series_median(&outcome->quiet_ms), series_median(&outcome->loaded_ms),
                series_median(&outcome->accepted), series_median(&outcome->refused),
                series_median(&outcome->connections),
                outcome->was_cut_short ? ", and was still setting up" : "");
    if (load->fetches)
        report_note("  it fetched the page %.0f times", series_median(&outcome->pages));
    series_free(&outcome->pages);
    series_free(&outcome->quiet_ms);
    series_free(&outcome->loaded_ms);
    series_free(&outcome->accepted);
    series_free(&outcome->refused);
    series_free(&outcome->connections);
    return ratio;
}

void row_neighbours(void)
{
    report_heading("neighbours: a bystander's median move under each load, over the quiet one; %d "
                   "games, each moving every %d ms; default limits",
                   plan.sizes.bystander_games, plan.sizes.bystander_interval_ms);
    double worst = 0;
    for (const struct load *load = LOADS; load < LOADS + LOAD_COUNT; load++) {
        struct outcome outcomes[BASELINE + 1] = {0};
        for (int run = 0; run < plan.runs; run++) {
            for (enum server_kind place = INAROWD; place <= BASELINE; place++) {
                enum server_kind kind = in_turn(place, run);
                if (plan.programs[kind])
                    run_once(load, kind, &outcomes[kind]);
            }
        }
        worst = fmax(worst, report_outcome(load, INAROWD, &outcomes[INAROWD]));
        if (plan.programs[BASELINE])
            report_outcome(load, BASELINE, &outcomes[BASELINE]);
    }
    report_target("a bystander's move under the worst load, against the quiet one", worst, AT_MOST,
                  MOST_TIMES_SLOWER);
}
