/* The row of the time that a move takes to reach the opponent, on a full server. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/bench/child.h"
#include "tools/bench/paced.h"

#define COMMIT_METRIC "\ninarow_commit_seconds_"

enum phase { QUIET, BOTS, STORM, PHASES };
static const char *const PHASE_NAMES[PHASES] = {"quiet", "with bots", "in a storm"};

/* One figure from each run. */
struct outcome {
    struct series p50_ms[PHASES], p99_ms[PHASES], late_p99_ms[PHASES];
    struct series commit_ms, mean_commit_ms, storm_ms, storm_losses, computer_moves;
};

static void note_phase(struct paced *paced, enum phase phase, struct outcome *outcome)
{
    series_add(&outcome->p50_ms[phase], series_median(&paced->latencies_ms));
    series_add(&outcome->p99_ms[phase], series_quantile(&paced->latencies_ms, 0.99));
    series_add(&outcome->late_p99_ms[phase], series_quantile(&paced->lateness_ms, 0.99));
}

static double growth(const struct text metrics[2], const char *name)
{
    return number_after(&metrics[1], name) - number_after(&metrics[0], name);
}

/* Of the commits between two readings, taking those in a bucket to be evenly spread. */
static double median_commit_ms(const struct text metrics[2])
{
    static const char BUCKET[] = COMMIT_METRIC "bucket{le=\"";
    double half = growth(metrics, COMMIT_METRIC "count ") / 2;
    double lower_s = 0, below = 0;
    for (const char *line = text_string(&metrics[1]); (line = strstr(line, BUCKET)); line++) {
        char name[128];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(line, " "), line);
        double upper_s = strtod(line + strlen(BUCKET), NULL), within = growth(metrics, name);
        if (within >= half)
            return 1000 * (lower_s + (upper_s - lower_s) * (half - below) / (within - below));
        lower_s = upper_s;
        below = within;
    }
    return NAN;
}

static void play_quietly(struct paced *paced, struct outcome *outcome)
{
    const struct subject *server = paced->games.pool.server;
    struct text metrics[2] = {0};
    if (server->has_metrics)
        subject_read_metrics(server, &metrics[0]);
    paced_play(paced, plan.sizes.phase_ms, NULL);
    note_phase(paced, QUIET, outcome);
    if (server->has_metrics) {
        subject_read_metrics(server, &metrics[1]);
        series_add(&outcome->commit_ms, median_commit_ms(metrics));
        series_add(&outcome->mean_commit_ms, 1000 * growth(metrics, COMMIT_METRIC "sum ") /
                                                 growth(metrics, COMMIT_METRIC "count "));
    }
    text_free(&metrics[0]);
    text_free(&metrics[1]);
}

static void run_once(enum server_kind kind, struct outcome *outcome)
{
    const struct sizes *sizes = &plan.sizes;
    struct subject server = {.kind = kind, .has_metrics = is_inarowd(kind)};
    subject_start(&server);
    struct nuisance storm = nuisance_prepare(NUISANCE_STORM, &server), bots = {0};
    if (is_inarowd(kind))
        bots = nuisance_prepare(NUISANCE_BOTS, &server);

    struct paced paced;
    paced_open(&paced, &server, sizes->seated_games, sizes->move_interval_ms);
    paced_play(&paced, sizes->move_interval_ms, NULL);
    play_quietly(&paced, outcome);
    if (is_inarowd(kind)) {
        nuisance_begin(&bots);
        paced_play(&paced, sizes->phase_ms, NULL);
        note_phase(&paced, BOTS, outcome);
        series_add(&outcome->computer_moves, nuisance_stop(&bots));
    }
    nuisance_begin(&storm);
    series_add(&outcome->storm_ms, paced_play(&paced, PATIENCE_MS, &storm));
    note_phase(&paced, STORM, outcome);
    series_add(&outcome->storm_losses, nuisance_stop(&storm));
    paced_close(&paced);
    subject_stop(&server);
}

static double report_figure(enum server_kind kind, const char *what, const char *when,
                            struct series *series, double base)
{
    char label[64];
    snprintf(label, sizeof label, "%s %s %s", SERVER_NAMES[kind], what, when);
    return report_series(label, series, base);
}

/* Moves that the generator sends late go out in a bunch, which is harder on the server. */
static void report_phases(enum server_kind kind, struct outcome *outcome, double p99_ms[PHASES])
{
    for (enum phase phase = QUIET; phase < PHASES; phase++) {
        const char *when = PHASE_NAMES[phase];
        report_figure(kind, "p50", when, &outcome->p50_ms[phase], NAN);
        p99_ms[phase] = report_figure(kind, "p99", when, &outcome->p99_ms[phase],
                                      phase == QUIET ? NAN : p99_ms[QUIET]);
        double late_ms = series_median(&outcome->late_p99_ms[phase]);
        if (late_ms > fmax(1, p99_ms[phase] / 2))
            report_note("  THE GENERATOR FELL BEHIND: 1 move in 100 left over %.1f ms late",
                        late_ms);
        series_free(&outcome->late_p99_ms[phase]);
    }
    report_figure(kind, "storm's", "length", &outcome->storm_ms, NAN);
    if (series_quantile(&outcome->storm_losses, 1) > 0)
        report_figure(kind, "storm's", "clients dropped", &outcome->storm_losses, NAN);
    series_free(&outcome->storm_losses);
    report_figure(kind, "moves by", "the computer", &outcome->computer_moves, NAN);
    report_figure(kind, "mean commit", "quiet", &outcome->mean_commit_ms, NAN);
}

void row_latency(void)
{
    const struct sizes *sizes = &plan.sizes;
    report_heading("latency: ms from a move to the opponent; %d games, each moving every %d ms",
                   sizes->seated_games, sizes->move_interval_ms);
    report_note("quiet, then with %d games against bot=5, then in a storm of %d new clients",
                sizes->bot_games, sizes->storm_clients);
    struct outcome outcomes[BASELINE + 1] = {0};
    for (int run = 0; run < plan.runs; run++) {
        for (enum server_kind place = RELAY; place <= BASELINE; place++) {
            enum server_kind kind = in_turn(place, run);
            if (plan.programs[kind])
                run_once(kind, &outcomes[kind]);
        }
    }

    struct series ratios =
        series_divide(&outcomes[INAROWD].p50_ms[QUIET], &outcomes[BASELINE].p50_ms[QUIET]);
    double relay[PHASES], ours[PHASES], baseline[PHASES];
    if (series_quantile(&outcomes[INAROWD].computer_moves, 0) == 0)
        report_note("THE COMPUTER NEVER MOVED in some run: its threads found no idle core");
    double worst_storm_ms = series_quantile(&outcomes[INAROWD].p99_ms[STORM], 1);
    report_phases(RELAY, &outcomes[RELAY], relay);
    report_phases(INAROWD, &outcomes[INAROWD], ours);
    double commit_ms =
        report_figure(INAROWD, "median commit", "quiet", &outcomes[INAROWD].commit_ms, NAN);
    report_phases(BASELINE, &outcomes[BASELINE], baseline);
    report_figure(BASELINE, "median commit", "quiet", &outcomes[BASELINE].commit_ms, NAN);
    report_series("inarowd / baseline, p50 quiet", &ratios, NAN);
    double target_ms = relay[QUIET] + 3 * commit_ms;
    report_target("quiet p99 in ms, against the relay's and three commits", ours[QUIET], AT_MOST,
                  target_ms);
    report_target("the worst run's p99 in a storm, against the quiet target",
                  worst_storm_ms / target_ms, AT_MOST, 5);
    report_target("p99 with bots, against the quiet one", ours[BOTS] / ours[QUIET], AT_MOST, 10);
}
