/* The rows that count what a server spends: on a move, a player, a handshake and a watcher. */
#include <err.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/monotonic.h"
#include "tools/bench/child.h"
#include "tools/bench/games.h"
#include "tools/bench/report.h"

#define PERF_LOG "perf.log"
#define PERF_EVENT "raw_syscalls:sys_enter"

enum { WARM_UP_MOVES = 4 };

/* One figure from a server that has just started, or NAN if it can't be had. */
typedef double measure(const struct subject *server);

/* Measures the servers before `end` in turn, run after run, so that they share the same noise. */
static void compare(measure *take, enum server_kind end, double medians[SERVER_KINDS])
{
    struct series figures[SERVER_KINDS] = {0};
    for (int run = 0; run < plan.runs; run++) {
        for (enum server_kind place = RELAY; place < end; place++) {
            enum server_kind kind = in_turn(place, run);
            if (!plan.programs[kind])
                continue;
            struct subject server = {.kind = kind};
            subject_start(&server);
            double figure = take(&server);
            subject_stop(&server);
            if (!isnan(figure))
                series_add(&figures[kind], figure);
        }
    }
    struct series ratios = series_divide(&figures[INAROWD], &figures[BASELINE]);
    double base = series_median(&figures[RELAY]);
    for (enum server_kind kind = RELAY; kind < SERVER_KINDS; kind++)
        medians[kind] = report_series(SERVER_NAMES[kind], &figures[kind], base);
    report_series("inarowd / baseline, run by run", &ratios, NAN);
}

static void warm_up(struct games *games, const struct subject *server, int count, int watchers)
{
    games_open(games, server, count, watchers);
    games_seat(games);
    games_play(games, WARM_UP_MOVES);
}

static double fast_moves_in_all(void)
{
    return (double)plan.sizes.fast_games * plan.sizes.fast_moves;
}

/* How the latest row's runs at full speed went. */
static struct pace {
    struct series moves_a_second, server_busy, generator_busy;
} paces[SERVER_KINDS];

static double cpu_us_a_move(const struct subject *server)
{
    struct games games;
    warm_up(&games, server, plan.sizes.fast_games, 0);
    double server_us = process_cpu_us(server->pid), own_us = process_cpu_us(getpid());
    int64_t start_us = monotonic_us();
    games_play(&games, plan.sizes.fast_moves);
    double wall_us = (double)(monotonic_us() - start_us);
    server_us = process_cpu_us(server->pid) - server_us;
    own_us = process_cpu_us(getpid()) - own_us;
    games_close(&games);

    struct pace *pace = &paces[server->kind];
    series_add(&pace->moves_a_second, fast_moves_in_all() * 1e6 / wall_us);
    series_add(&pace->server_busy, 100 * server_us / wall_us);
    series_add(&pace->generator_busy, 100 * own_us / wall_us);
    return server_us / fast_moves_in_all();
}

/* A server that waits for the generator gets smaller batches, and so spends more on each move. */
static void report_paces(void)
{
    for (enum server_kind kind = RELAY; kind < SERVER_KINDS; kind++) {
        struct pace *pace = &paces[kind];
        if (pace->moves_a_second.count == 0)
            continue;
        double server = series_median(&pace->server_busy);
        double generator = series_median(&pace->generator_busy);
        report_note("%s: %.0f moves a second on %.0f%% of a core, the generator on %.0f%%%s",
                    SERVER_NAMES[kind], series_median(&pace->moves_a_second), server, generator,
                    fmax(server, generator) < 75 ? "; both waited, for the disk or for a core"
                    : generator > server         ? "; THE GENERATOR WAS THE BOTTLENECK"
                                                 : "");
        series_free(&pace->moves_a_second);
        series_free(&pace->server_busy);
        series_free(&pace->generator_busy);
    }
}

void row_cpu(void)
{
    report_heading("cpu: us of the server's CPU a move; %d games of %d moves at full speed",
                   plan.sizes.fast_games, plan.sizes.fast_moves);
    double us[SERVER_KINDS];
    compare(cpu_us_a_move, SERVER_KINDS, us);
    report_paces();
    report_target("CPU a move, against the relay", us[INAROWD] / us[RELAY], AT_MOST, 1.2);
    report_target("CPU a move, against Redis", us[INAROWD] / us[REDIS], BELOW, 1);
    report_target("CPU a move, against NATS", us[INAROWD] / us[NATS], BELOW, 1);
}

/* The count starts a line of perf's, and is "<not counted>" if there is none. */
static double read_perf_count(void)
{
    struct text log = {0};
    read_whole_file(PERF_LOG, &log);
    double count = number_after(&log, "counting\n");
    text_free(&log);
    return count > 0 ? count : NAN;
}

/* perf counts for as long as its command runs, and that runs until its input ends. */
static double syscalls_a_move(const struct subject *server)
{
    struct games games;
    warm_up(&games, server, plan.sizes.fast_games, 0);
    int input[2];
    if (pipe2(input, O_CLOEXEC) != 0)
        err(EXIT_FAILURE, "cannot make a pipe");
    char pid[16];
    snprintf(pid, sizeof pid, "%d", server->pid);
    pid_t perf = child_start((const char *[]){"perf", "stat", "-x,", "-e", PERF_EVENT, "-p", pid,
                                              "--", "sh", "-c", "echo counting; exec cat", NULL},
                             input[0], PERF_LOG);
    close(input[0]);
    if (child_await(perf, PERF_LOG, "counting", &(int64_t){0}))
        games_play(&games, plan.sizes.fast_moves);
    close(input[1]);
    child_finish(perf);
    games_close(&games);
    return read_perf_count() / fast_moves_in_all();
}

void row_syscalls(void)
{
    report_heading("syscalls: system calls a move, in all threads; %d games at full speed",
                   plan.sizes.fast_games);
    double calls[SERVER_KINDS];
    compare(syscalls_a_move, SERVER_KINDS, calls);
    if (isnan(read_perf_count()))
        report_note("this needs perf, and the right to count " PERF_EVENT "; see " PERF_LOG);
    report_target("system calls a move", calls[INAROWD], AT_MOST, 3.5);
}

static double kib_a_player(const struct subject *server)
{
    double empty_kib = process_resident_kib(server->pid);
    struct games games;
    warm_up(&games, server, plan.sizes.seated_games, 0);
    double grown_kib = process_resident_kib(server->pid) - empty_kib;
    games_close(&games);
    return grown_kib / (2 * plan.sizes.seated_games);
}

void row_memory(void)
{
    report_heading("memory: KiB of resident growth for each of %d players, %d moves into a game",
                   2 * plan.sizes.seated_games, WARM_UP_MOVES);
    double kib[SERVER_KINDS];
    compare(kib_a_player, SERVER_KINDS, kib);
    report_target("KiB for a seated player", kib[INAROWD], AT_MOST, 17);
}

static void visit(struct client *client)
{
    client_await(client, greeting_of(client->pool->server->kind));
    client_connect(client);
    pool_settle(client->pool, 0);
    client_close(client, PART_POLITELY);
}

static double handshakes_a_cpu_second(const struct subject *server)
{
    struct pool pool;
    pool_open(&pool, server, 1);
    visit(pool.clients);
    double cpu_us = process_cpu_us(server->pid);
    for (int i = 0; i < plan.sizes.handshakes; i++)
        visit(pool.clients);
    cpu_us = process_cpu_us(server->pid) - cpu_us;
    pool_close(&pool);
    return plan.sizes.handshakes * 1e6 / cpu_us;
}

static double count_costly_groups(void)
{
    static const char *const COSTLY[] = {"P-384", "P-521", "X448", "ffdhe2048"};
    struct subject server = {.kind = INAROWD};
    struct pool pool;
    subject_start(&server);
    pool_open(&pool, &server, 1);
    int offered = 0;
    for (size_t i = 0; i < COUNT_OF(COSTLY); i++) {
        if (!SSL_CTX_set1_groups_list(pool.tls, COSTLY[i]))
            continue;
        offered++;
        pool.clients->may_be_lost = true;
        visit(pool.clients);
    }
    int accepted = offered - pool.lost;
    pool_close(&pool);
    subject_stop(&server);
    return accepted;
}

void row_handshakes(void)
{
    report_heading("handshakes: connections greeted and closed for each second of the server's "
                   "CPU; %d in turn",
                   plan.sizes.handshakes);
    double rates[SERVER_KINDS];
    compare(handshakes_a_cpu_second, BASELINE + 1, rates);
    report_target("handshakes, against the relay", rates[INAROWD] / rates[RELAY], AT_LEAST, 0.9);
    report_target("costly groups accepted, of P-384, P-521, X448 and ffdhe2048",
                  count_costly_groups(), AT_MOST, 0);
}

/* The relay has no watchers: its figure is that of a move between two players. */
static double cpu_us_a_delivery(const struct subject *server)
{
    if (server->kind == RELAY)
        return cpu_us_a_move(server);
    struct games games;
    warm_up(&games, server, 1, plan.sizes.watchers);
    double cpu_us = process_cpu_us(server->pid);
    for (int i = 0; i < plan.sizes.watched_moves; i++)
        games_play(&games, 1);
    cpu_us = process_cpu_us(server->pid) - cpu_us;
    double deliveries = (double)plan.sizes.watched_moves * games.pool.size;
    games_close(&games);
    return cpu_us / deliveries;
}

void row_watchers(void)
{
    report_heading("watchers: us of inarowd's CPU a delivery, with %d watching %d moves; the "
                   "relay's a move",
                   plan.sizes.watchers, plan.sizes.watched_moves);
    double us[SERVER_KINDS];
    compare(cpu_us_a_delivery, BASELINE + 1, us);
    report_paces();
    report_target("CPU a delivery, against the relay's a move", us[INAROWD] / us[RELAY], AT_MOST,
                  0.6);
}
