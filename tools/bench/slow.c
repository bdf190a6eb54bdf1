/* What it costs a server to hold a hundred times the slow games. */
#include <math.h>
#include <stdio.h>

#include "tools/bench/archive.h"
#include "tools/bench/child.h"
#include "tools/bench/report.h"
#include "tools/bench/timed.h"

enum figure { MEMORY, START_UP, MINE, FIGURES };
static const struct {
    const char *name;
    double limit;
} TARGETS[FIGURES] = {{"MiB resident", 1.2}, {"ms to start up", 1.2}, {"ms for mine", 1.0}};

struct site {
    int games;
    struct subject server;
    struct pool pool;
    struct series mine_ms; /* in this run */
    struct series figures[FIGURES];
};

/* The account looks at each of its games, so that any that stayed in memory would count. */
static void open_site(struct site *site, int own_games)
{
    series_add(&site->figures[START_UP], timed_start(&site->server, &site->pool, 1));
    timed_ask(site->pool.clients, "auth", SLOW_ARCHIVE_TOKEN);
    for (int i = 0; i < own_games; i++) {
        char game[16];
        snprintf(game, sizeof game, "%d", 1 + i * (site->games / own_games));
        timed_ask(site->pool.clients, "board", game);
    }
}

static void close_site(struct site *site)
{
    series_add(&site->figures[MEMORY], process_resident_kib(site->server.pid) / 1024);
    series_add(&site->figures[MINE], series_median(&site->mine_ms));
    series_free(&site->mine_ms);
    pool_close(&site->pool);
    subject_stop(&site->server);
}

static void report_figure(struct site sites[2], enum figure figure)
{
    char label[64];
    double values[2];
    for (int i = 0; i < 2; i++) {
        snprintf(label, sizeof label, "%s, %d games", TARGETS[figure].name, sites[i].games);
        values[i] = report_series(label, &sites[i].figures[figure], i ? values[0] : NAN);
    }
    snprintf(label, sizeof label, "%s, with 100 times the slow games", TARGETS[figure].name);
    report_target(label, values[1] / values[0], AT_MOST, TARGETS[figure].limit);
}

void row_slow(void)
{
    struct site sites[2] = {
        {.games = plan.sizes.slow_games / 100, .server = {INAROWD, .data_folder = "few"}},
        {.games = plan.sizes.slow_games, .server = {INAROWD, .data_folder = "many"}},
    };
    int own_games = sites[0].games < 20 ? sites[0].games : 20;
    report_heading("slow: %d and %d unfinished slow games, %d of them one account's; files cached",
                   sites[0].games, sites[1].games, own_games);
    for (int i = 0; i < 2; i++)
        archive_make_slow(sites[i].server.data_folder, sites[i].games, sites[i].games / own_games);
    for (int run = 0; run < plan.runs; run++) {
        open_site(&sites[run % 2], own_games);
        open_site(&sites[1 - run % 2], own_games);
        for (int i = 0; i < 2 * plan.sizes.stored_queries; i++)
            series_add(&sites[i % 2].mine_ms, timed_list(sites[i % 2].pool.clients, "mine", ""));
        close_site(&sites[0]);
        close_site(&sites[1]);
    }
    child_run((const char *[]){"rm", "-rf", "few", "many", NULL});
    for (enum figure figure = MEMORY; figure < FIGURES; figure++)
        report_figure(sites, figure);
}
