/* The row of CPU a move when the server keeps up, so that no two moves share a write. */
#include "tools/bench/child.h"
#include "tools/bench/compare.h"
#include "tools/bench/paced.h"

/* Of each server's deliveries since the last report. */
static struct sharing {
    int64_t delivered, shared;
} sharings[SERVER_KINDS];

static double cpu_us_a_paced_move(const struct subject *server, int games)
{
    struct paced paced;
    paced_open(&paced, server, games, plan.sizes.calm_interval_ms);
    paced_play(&paced, 2 * plan.sizes.calm_interval_ms, NULL);
    struct games before = paced.games;
    double cpu_us = process_cpu_us(server->pid);
    paced_play(&paced, plan.sizes.calm_phase_ms, NULL);
    cpu_us = process_cpu_us(server->pid) - cpu_us;
    int64_t delivered = paced.games.delivered - before.delivered;
    sharings[server->kind].delivered += delivered;
    sharings[server->kind].shared += paced.games.shared - before.shared;
    paced_close(&paced);
    return cpu_us / ((double)delivered / 2);
}

static double with_many_games(const struct subject *server)
{
    return cpu_us_a_paced_move(server, plan.sizes.fast_games);
}

static double with_few_games(const struct subject *server)
{
    return cpu_us_a_paced_move(server, plan.sizes.sparse_games);
}

/* It happens only when the machine stalls for a whole interval. */
static void report_sharing(void)
{
    for (enum server_kind kind = RELAY; kind < SERVER_KINDS; kind++) {
        struct sharing *sharing = &sharings[kind];
        if (sharing->shared > 0)
            report_note("NOT CALM: %.2f%% of %s's deliveries shared a write",
                        100 * (double)sharing->shared / (double)sharing->delivered,
                        SERVER_NAMES[kind]);
        *sharing = (struct sharing){0};
    }
}

void row_calm(void)
{
    const struct sizes *sizes = &plan.sizes;
    report_heading("calm: us of the server's CPU a move; %d games, each moving every %d ms",
                   sizes->fast_games, sizes->calm_interval_ms);
    double us[SERVER_KINDS], sparse_us[SERVER_KINDS];
    compare(with_many_games, &WITH_BROKERS, plan.runs, us);
    report_sharing();
    report_note("with only %d games, so that no two moves share a commit either:",
                sizes->sparse_games);
    compare(with_few_games, &WITH_BROKERS, plan.runs, sparse_us);
    report_sharing();
    report_target("CPU a move at a calm pace, against Redis", us[INAROWD] / us[REDIS], BELOW, 1);
}
