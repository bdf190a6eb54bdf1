/*
 * The row of a large Swiss: how long its pairing takes, and what that does to other games' moves.
 */
#include <err.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/monotonic.h"
#include "common/base/random.h"
#include "tools/bench/child.h"
#include "tools/bench/paced.h"

/* Bystanders play in slices this long, each of which counts for the phase that it falls in. */
enum { SLICE_MS = 20, BYSTANDER_GAMES_A_SLICE = 10, MOST_ROUNDS = 30, CONNECTING_AT_ONCE = 64 };

enum phase { JOINING, WAITING, PAIRING, PLAYING, FINISHED };

/* Shared with the process of the tournament's players. */
struct progress {
    _Atomic enum phase phase;
    double pairing_ms[MOST_ROUNDS];
    int rounds;
};

/* The organiser comes after the players. */
struct field {
    struct pool pool;
    struct progress *progress;
    struct random random;
    int resignations;
    int64_t pairing_since_us;
};

static void note_pairing(struct field *field)
{
    field->pairing_since_us = monotonic_us();
    field->progress->phase = PAIRING;
}

static void resign(struct field *field, struct client *client)
{
    client_send(client, "resign\n");
    if (++field->resignations % (plan.sizes.tournament_players / 2) == 0)
        note_pairing(field);
}

/*
 * The opener wins nine games in ten. That is the hardest to pair, as equals are due the same side.
 */
static void on_line(struct client *client, const char *line)
{
    struct field *field = CONTAINER_OF(client->pool, struct field, pool);
    struct progress *progress = field->progress;
    const char *turn = after_prefix(line, "turn ");
    long number = turn ? strtol(strchr(turn, ' '), NULL, 10) : 0;
    if (number == 4 || (number == 3 && random_below(&field->random, 10) == 0))
        resign(field, client);
    else if (number > 0)
        client_sendf(client, "a%ld\n", number);
    const char *round = after_prefix(line, "round 1 ");
    if (round && strtol(round, NULL, 10) > progress->rounds) {
        progress->pairing_ms[progress->rounds++] =
            (double)(monotonic_us() - field->pairing_since_us) / 1000;
        progress->phase = PLAYING;
    }
}

static _Noreturn void run_tournament(const struct subject *server, struct progress *progress)
{
    int players = plan.sizes.tournament_players;
    struct field field = {.progress = progress};
    pool_open(&field.pool, server, players + 1);
    field.pool.on_line = on_line;
    struct client *organiser = &field.pool.clients[players];
    client_connect(organiser);
    client_await(organiser, "ok tournament");
    client_sendf(organiser,
                 "register organiser password\n"
                 "tournament bench system=swiss gomoku permove=60 pause=0 rounds=%d\n",
                 plan.sizes.tournament_rounds);
    pool_settle(&field.pool, 0);
    for (struct client *client = field.pool.clients; client < organiser; client++) {
        client_connect(client);
        client_await(client, "ok join");
        client_send(client, "view none\njoin 1\n");
        pool_settle(&field.pool, CONNECTING_AT_ONCE);
    }
    pool_settle(&field.pool, 0);

    /* The other process moves the phase on, once it has its quiet figures. */
    for (progress->phase = WAITING; progress->phase == WAITING;)
        usleep(1000);
    note_pairing(&field);
    client_await(organiser, "finished 1");
    client_send(organiser, "begin 1\n");
    pool_settle(&field.pool, 0);
    progress->phase = FINISHED;
    _exit(progress->rounds == plan.sizes.tournament_rounds ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* One figure from each run. */
struct outcome {
    struct series p99_ms[FINISHED], median_pairing_ms, longest_pairing_ms;
};

static void play_slice(struct paced *paced, const struct progress *progress,
                       struct series latencies_ms[FINISHED])
{
    enum phase before = progress->phase;
    paced_play(paced, SLICE_MS, NULL);
    /* A slice in which a round starts counts as play. */
    enum phase phase = before == progress->phase ? before : PLAYING;
    for (int i = 0; phase != FINISHED && i < paced->latencies_ms.count; i++)
        series_add(&latencies_ms[phase], paced->latencies_ms.values[i]);
}

static void run_once(struct outcome *outcome)
{
    struct subject server = {.kind = INAROWD};
    subject_start(&server);
    struct progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED)
        err(EXIT_FAILURE, "cannot share memory");
    pid_t pid = child_fork();
    if (pid == 0)
        run_tournament(&server, progress);
    int64_t end_ms = monotonic_ms() + 3 * (int64_t)PATIENCE_MS;
    while (progress->phase == JOINING && monotonic_ms() < end_ms)
        usleep(1000);

    struct paced paced;
    struct series latencies_ms[FINISHED] = {0};
    int games = plan.sizes.bystander_games * BYSTANDER_GAMES_A_SLICE;
    paced_open(&paced, &server, games, plan.sizes.bystander_games * SLICE_MS);
    for (int ms = 0; ms < plan.sizes.bystander_phase_ms; ms += SLICE_MS)
        play_slice(&paced, progress, latencies_ms);
    progress->phase = PAIRING;
    while (progress->phase != FINISHED && monotonic_ms() < end_ms)
        play_slice(&paced, progress, latencies_ms);
    if (!child_finish(pid))
        errx(EXIT_FAILURE, "the tournament failed");
    paced_close(&paced);
    subject_stop(&server);

    for (enum phase phase = WAITING; phase < FINISHED; phase++) {
        if (latencies_ms[phase].count > 0)
            series_add(&outcome->p99_ms[phase], series_quantile(&latencies_ms[phase], 0.99));
        series_free(&latencies_ms[phase]);
    }
    struct series pairings = {0};
    for (int i = 0; i < progress->rounds; i++)
        series_add(&pairings, progress->pairing_ms[i]);
    series_add(&outcome->median_pairing_ms, series_median(&pairings));
    series_add(&outcome->longest_pairing_ms, series_quantile(&pairings, 1));
    series_free(&pairings);
    munmap(progress, sizeof *progress);
}

void row_tournament(void)
{
    report_heading("tournament: a Swiss of %d players and %d rounds, beside other games; in ms",
                   plan.sizes.tournament_players, plan.sizes.tournament_rounds);
    report_note("pairing is timed from a round's last resignation to the news of the next round");
    struct outcome outcome = {0};
    for (int run = 0; run < plan.runs; run++)
        run_once(&outcome);
    report_series("pairing, median round", &outcome.median_pairing_ms, NAN);
    double longest_ms = report_series("pairing, longest round", &outcome.longest_pairing_ms, NAN);
    double quiet_ms = report_series("others' p99, quiet", &outcome.p99_ms[WAITING], NAN);
    double pairing_ms =
        report_series("others' p99, while pairing", &outcome.p99_ms[PAIRING], quiet_ms);
    report_series("others' p99, while it plays", &outcome.p99_ms[PLAYING], quiet_ms);
    report_target("the longest pairing, in ms", longest_ms, BELOW, 1000);
    report_target("p99 while pairing, against the quiet one", pairing_ms / quiet_ms, AT_MOST, 10);
}
