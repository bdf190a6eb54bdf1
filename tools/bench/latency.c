/*
 * The time from a player's write to its arrival in the opponent's socket, in games that take turns
 * to move at an even pace. The pace doesn't ease when the server is slow.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>

#include "common/base/alloc.h"
#include "tools/bench/child.h"
#include "tools/bench/games.h"
#include "tools/bench/nuisance.h"
#include "tools/bench/report.h"

#define COMMIT_METRIC "\ninarow_commit_seconds_"

enum phase { QUIET, BOTS, STORM, PHASES };
static const char *const PHASE_NAMES[PHASES] = {"quiet", "with bots", "in a storm"};

enum { NS_A_MS = 1000 * 1000, NS_A_SECOND = 1000 * NS_A_MS };

/* Games move in turn, one in each slot of time: slot s has move s / count + 1 of game s % count. */
struct paced {
    struct games games;
    int64_t slots; /* that have come due */
    int64_t first_slot, first_due_ns;
    int64_t *sent_ns; /* for each game, while a move is on its way; otherwise 0 */
    struct series latencies_ms, lateness_ms;
};

/* One figure from each run. */
struct outcome {
    struct series p50_ms[PHASES], p99_ms[PHASES], late_p99_ms[PHASES];
    struct series commit_ms, mean_commit_ms, storm_ms, storm_losses, computer_moves;
};

static int64_t due_ns(const struct paced *paced, int64_t slot)
{
    return paced->first_due_ns +
           (slot - paced->first_slot) * plan.sizes.move_interval_ms * NS_A_MS / paced->games.count;
}

static void send_slot(struct paced *paced, int64_t slot, int64_t since_ns)
{
    int game = (int)(slot % paced->games.count);
    paced->sent_ns[game] = since_ns;
    games_send(&paced->games, game, (int)(slot / paced->games.count) + 1);
}

/* A move that had to wait for the one before it is timed from when it was due. */
static void on_turn(struct games *games, const struct client *client)
{
    struct paced *paced = CONTAINER_OF(games, struct paced, games);
    int game = client->index / 2;
    series_add(&paced->latencies_ms, (double)(client->arrived_ns - paced->sent_ns[game]) / NS_A_MS);
    paced->sent_ns[game] = 0;
    int64_t next = (int64_t)games->views[client->index].seen * games->count + game;
    if (next < paced->slots)
        send_slot(paced, next, due_ns(paced, next));
}

static void play_slot(struct paced *paced)
{
    int64_t due = due_ns(paced, paced->slots);
    clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME,
                    &(struct timespec){due / NS_A_SECOND, due % NS_A_SECOND}, NULL);
    pool_turn(&paced->games.pool, 0);
    int64_t slot = paced->slots++, now = wall_ns();
    series_add(&paced->lateness_ms, (double)(now - due) / NS_A_MS);
    if (!paced->sent_ns[slot % paced->games.count])
        send_slot(paced, slot, now);
}

/* Plays for that long or, with a storm, until it is over. Returns how long that was, in ms. */
static double play_paced(struct paced *paced, int duration_ms, const struct nuisance *storm)
{
    series_free(&paced->latencies_ms);
    series_free(&paced->lateness_ms);
    paced->first_slot = paced->slots;
    paced->first_due_ns = wall_ns();
    int64_t end_ns = paced->first_due_ns + (int64_t)duration_ms * NS_A_MS;
    int64_t last_slot = (int64_t)(SCRIPT_MOVES - 1) * paced->games.count;
    while (paced->slots < last_slot && due_ns(paced, paced->slots) < end_ns) {
        play_slot(paced);
        if (storm && nuisance_is_done(storm))
            break;
    }
    double elapsed_ms = (double)(wall_ns() - paced->first_due_ns) / NS_A_MS;
    games_settle(&paced->games);
    return elapsed_ms;
}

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
    play_paced(paced, plan.sizes.phase_ms, NULL);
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

    struct paced paced = {.sent_ns = xcalloc((size_t)sizes->seated_games, sizeof *paced.sent_ns)};
    games_open(&paced.games, &server, sizes->seated_games, 0);
    paced.games.pool.is_timed = true;
    paced.games.on_turn = on_turn;
    games_seat(&paced.games);

    /* A wake-up is otherwise up to 50 us late. Servers mustn't inherit this. */
    prctl(PR_SET_TIMERSLACK, 1);
    play_paced(&paced, sizes->move_interval_ms, NULL);
    play_quietly(&paced, outcome);
    if (is_inarowd(kind)) {
        nuisance_begin(&bots);
        play_paced(&paced, sizes->phase_ms, NULL);
        note_phase(&paced, BOTS, outcome);
        series_add(&outcome->computer_moves, nuisance_stop(&bots));
    }
    nuisance_begin(&storm);
    series_add(&outcome->storm_ms, play_paced(&paced, PATIENCE_MS, &storm));
    note_phase(&paced, STORM, outcome);
    series_add(&outcome->storm_losses, nuisance_stop(&storm));
    prctl(PR_SET_TIMERSLACK, 0);

    games_close(&paced.games);
    series_free(&paced.latencies_ms);
    series_free(&paced.lateness_ms);
    free(paced.sent_ns);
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
    report_phases(RELAY, &outcomes[RELAY], relay);
    report_phases(INAROWD, &outcomes[INAROWD], ours);
    double commit_ms =
        report_figure(INAROWD, "median commit", "quiet", &outcomes[INAROWD].commit_ms, NAN);
    report_phases(BASELINE, &outcomes[BASELINE], baseline);
    report_figure(BASELINE, "median commit", "quiet", &outcomes[BASELINE].commit_ms, NAN);
    report_series("inarowd / baseline, p50 quiet", &ratios, NAN);
    report_target("quiet p99 in ms, against the relay's and three commits", ours[QUIET], AT_MOST,
                  relay[QUIET] + 3 * commit_ms);
    report_target("p99 in a storm, against the quiet one", ours[STORM] / ours[QUIET], AT_MOST, 10);
    report_target("p99 with bots, against the quiet one", ours[BOTS] / ours[QUIET], AT_MOST, 10);
}
