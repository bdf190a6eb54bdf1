/* The rows that count what a server spends: on a move, a player and a watcher. */
#include <err.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/monotonic.h"
#include "tools/bench/child.h"
#include "tools/bench/compare.h"
#include "tools/bench/games.h"
#include "tools/bench/report.h"

#define PERF_LOG "perf.log"
#define PERF_EVENT "raw_syscalls:sys_enter"

enum { WARM_UP_MOVES = 4 };

static void warm_up(struct games *games, const struct subject *server, int count, int watchers)
{
    games_open(games, server, count, watchers);
    games_seat(games);
    games_play(games, WARM_UP_MOVES);
}

/* How the latest row's runs at full speed went. */
static struct pace {
    struct series moves_a_second, server_busy, generator_busy;
} paces[SERVER_KINDS];

static double cpu_us_a_move(const struct subject *server)
{
    int moves = server->is_websocket ? plan.sizes.web_moves : plan.sizes.fast_moves;
    double moves_in_all = (double)plan.sizes.fast_games * moves;
    struct games games;
    warm_up(&games, server, plan.sizes.fast_games, 0);
    /* Node compiles its code as it runs. */
    if (server->is_websocket)
        games_play(&games, plan.sizes.web_warm_up_moves);
    double server_us = process_cpu_us(server->pid), own_us = process_cpu_us(getpid());
    int64_t start_us = monotonic_us();
    games_play(&games, moves);
    double wall_us = (double)(monotonic_us() - start_us);
    server_us = process_cpu_us(server->pid) - server_us;
    own_us = process_cpu_us(getpid()) - own_us;
    games_close(&games);

    struct pace *pace = &paces[server->kind];
    series_add(&pace->moves_a_second, moves_in_all * 1e6 / wall_us);
    series_add(&pace->server_busy, 100 * server_us / wall_us);
    series_add(&pace->generator_busy, 100 * own_us / wall_us);
    return server_us / moves_in_all;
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
    struct line_up line_up = WITH_BROKERS;
    line_up.has[PLAIN_RELAY] = true;
    compare(cpu_us_a_move, &line_up, plan.runs, us);
    report_paces();
    report_target("CPU a move, against the relay", us[INAROWD] / us[RELAY], AT_MOST, 0.8);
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
    return read_perf_count() / plan.sizes.fast_games / plan.sizes.fast_moves;
}

void row_syscalls(void)
{
    report_heading("syscalls: system calls a move, in all threads; %d games at full speed",
                   plan.sizes.fast_games);
    double calls[SERVER_KINDS];
    compare(syscalls_a_move, &WITH_BROKERS, plan.runs, calls);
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
    compare(kib_a_player, &WITH_BROKERS, plan.runs, kib);
    report_target("KiB for a seated player", round(10 * kib[INAROWD]) / 10, AT_MOST, 16.3);
}

void row_websocket(void)
{
    static const struct line_up LINE_UP = {
        .has = {[NCHAN] = true, [NODE_WS] = true}, .base = WSLAY_RELAY, .is_websocket = true};
    report_heading(
        "websocket: us of the server's CPU a move over wss; %d games of %d moves at full speed",
        plan.sizes.fast_games, plan.sizes.web_moves);
    double us[SERVER_KINDS], kib[SERVER_KINDS];
    compare(cpu_us_a_move, &LINE_UP, plan.runs, us);
    report_paces();
    report_note("KiB of resident growth for each of %d players, in one run:",
                2 * plan.sizes.seated_games);
    compare(kib_a_player, &LINE_UP, 1, kib);
    report_target("CPU a move over wss, against the wslay relay", us[INAROWD] / us[WSLAY_RELAY],
                  AT_MOST, 1);
    report_target("CPU a move over wss, against nchan", us[INAROWD] / us[NCHAN], BELOW, 1);
    report_target("CPU a move over wss, against ws", us[INAROWD] / us[NODE_WS], BELOW, 1);
    report_target("KiB for a seated player over wss", kib[INAROWD], AT_MOST, 20);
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
    compare(cpu_us_a_delivery, &WITH_RELAY, plan.runs, us);
    report_paces();
    report_target("CPU a delivery, against the relay's a move", us[INAROWD] / us[RELAY], AT_MOST,
                  0.55);
}
