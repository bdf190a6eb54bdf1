/* How much slower a server is for holding ten times the games, and ten times the players. */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/base/alloc.h"
#include "server/store/schema.h"
#include "tools/bench/archive.h"
#include "tools/bench/child.h"
#include "tools/bench/games.h"
#include "tools/bench/report.h"
#include "tools/bench/timed.h"

enum operation { START_UP, PAIRING, SCORE, HISTORY, TOP, OPERATIONS };
static const char *const OPERATION_NAMES[OPERATIONS] = {"start-up", "pairing", "score", "history",
                                                        "top"};

/* A server on a copy of an archive, with two clients. */
struct site {
    int games;
    double bytes_a_game;
    struct subject server;
    struct pool pool;
    struct random random;
    struct series run_ms[OPERATIONS], medians_ms[OPERATIONS];
};

static void copy_archive(struct site *site)
{
    const char *folder = site->server.data_folder;
    char *archive = archive_get(site->games);
    char *copy = xasprintf("%s/" DATABASE_FILE, folder);
    child_run((const char *[]){"rm", "-rf", folder, NULL});
    child_run((const char *[]){"mkdir", "-m", "700", folder, NULL});
    child_run((const char *[]){"cp", archive, copy, NULL});
    child_run((const char *[]){"sync", copy, NULL});
    struct stat file;
    if (stat(copy, &file) != 0)
        err(EXIT_FAILURE, "%s", copy);
    site->bytes_a_game = (double)file.st_size / site->games;
    free(copy);
    free(archive);
}

static void open_site(struct site *site)
{
    series_add(&site->run_ms[START_UP], timed_start(&site->server, &site->pool, 2));
}

static void close_site(struct site *site)
{
    pool_close(&site->pool);
    subject_stop(&site->server);
    for (enum operation operation = START_UP; operation < OPERATIONS; operation++) {
        series_add(&site->medians_ms[operation], series_median(&site->run_ms[operation]));
        series_free(&site->run_ms[operation]);
    }
}

static void time_list(struct site *site, enum operation operation, const char *words)
{
    series_add(&site->run_ms[operation],
               timed_list(site->pool.clients, OPERATION_NAMES[operation], words));
}

/* Two friends come, look things up, start a game and call it off. */
static void visit(struct site *site)
{
    struct client *first = &site->pool.clients[0], *second = &site->pool.clients[1];
    int player = archived_regular(site->games, &site->random);
    struct archived_name friend = archived_name(archived_friend(player));
    timed_ask(second, "name", "nobody");
    timed_ask(first, "name", archived_name(player).text);
    timed_ask(second, "name", friend.text);
    time_list(site, SCORE, friend.text);
    time_list(site, HISTORY, "");
    time_list(site, TOP, "gomoku");
    timed_ask(first, "play", "gomoku");
    series_add(&site->run_ms[PAIRING], timed_ask(second, "play", "gomoku"));
    timed_ask(first, "resign", "");
}

static void report_operation(struct site sites[2], enum operation operation)
{
    char label[64];
    double ms[2];
    for (int i = 0; i < 2; i++) {
        snprintf(label, sizeof label, "%s, %d games", OPERATION_NAMES[operation], sites[i].games);
        ms[i] = report_series(label, &sites[i].medians_ms[operation], i ? ms[0] : NAN);
    }
    snprintf(label, sizeof label, "%s, with ten times the games", OPERATION_NAMES[operation]);
    report_target(label, ms[1] / ms[0], AT_MOST, 1.5);
}

void row_stored(void)
{
    struct site sites[2] = {
        {.games = plan.sizes.stored_games / 10, .server = {INAROWD, .data_folder = "few"}},
        {.games = plan.sizes.stored_games, .server = {INAROWD, .data_folder = "many"}},
    };
    report_heading("stored: ms with %d and %d finished games, a player for each %d; files cached",
                   sites[0].games, sites[1].games, GAMES_A_PLAYER);
    copy_archive(&sites[0]);
    copy_archive(&sites[1]);
    for (int run = 0; run < plan.runs; run++) {
        open_site(&sites[0]);
        open_site(&sites[1]);
        for (int i = 0; i < 2 * plan.sizes.stored_queries; i++)
            visit(&sites[i % 2]);
        close_site(&sites[0]);
        close_site(&sites[1]);
    }
    child_run((const char *[]){"rm", "-rf", "few", "many", NULL});

    for (enum operation operation = START_UP; operation < OPERATIONS; operation++)
        report_operation(sites, operation);
    report_note("the size is the whole file's, with its indexes, accounts, scores and ratings");
    report_target("bytes on disk for a 60-move game", sites[1].bytes_a_game, AT_MOST, 500);
}
