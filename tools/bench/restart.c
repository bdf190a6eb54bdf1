/* The row of how soon the players are back in their games after the server is killed. */
#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/monotonic.h"
#include "tools/bench/archive.h"
#include "tools/bench/child.h"
#include "tools/bench/games.h"
#include "tools/bench/report.h"

#define FOLDER "restarted"

/* Before the restart, and as many after it. */
enum { MOVES = 6 };

enum { ONE_RATED_IN = 5 };

enum figure { LISTENING_MS, HALF_MS, ALL_MS, SERVER_MS, GENERATOR_MS, RESUMED, REDIALS, FIGURES };
static const char *const FIGURE_NAMES[FIGURES] = {
    "ms until it listens",     "ms until half are back",    "ms until all are back",
    "ms of the server's CPU",  "ms of the generator's CPU", "% of handshakes resumed",
    "connections tried again",
};

struct comeback {
    struct games games;
    int64_t start_us;
    int states;            /* that were as they should be */
    struct series back_ms; /* for each player who is */
};

static double ms_since_start(const struct comeback *comeback)
{
    return (double)(monotonic_us() - comeback->start_us) / 1000;
}

static bool is_rated(const struct client *client)
{
    return client->index / 2 < CONTAINER_OF(client->pool, struct games, pool)->rated_count;
}

/* The game must still be running, with its terms, its clocks and every move. */
static void check_state(const struct client *client, const char *line)
{
    struct text moves = {0};
    for (int number = 1; number <= MOVES; number++) {
        struct cell cell = scripted_cell(number);
        text_addf(&moves, "%s%c%d", number == 1 ? " moves=" : ",", 'a' + cell.col, cell.row + 1);
    }
    const char *field = strstr(line, " moves=");
    if (!field || strcmp(field, moves.bytes) != 0 || strstr(line, " result=") ||
        !strstr(line, " time=") || (strstr(line, " rated=yes") != NULL) != is_rated(client))
        client_fail(client, "its game came back as: %s", line);
    text_free(&moves);
}

static void on_other_line(struct games *games, const struct client *client, const char *line)
{
    struct comeback *comeback = CONTAINER_OF(games, struct comeback, games);
    if (after_prefix(line, "over ")) {
        client_fail(client, "its game ended: %s", line);
    } else if (after_prefix(line, "state ")) {
        check_state(client, line);
        comeback->states++;
    } else if (after_prefix(line, "ok resume")) {
        series_add(&comeback->back_ms, ms_since_start(comeback));
    }
}

static void dial_the_absent(struct games *games)
{
    for (int i = 0; i < games->pool.size; i++) {
        struct client *client = &games->pool.clients[i];
        if (client->state != LINK_CLOSED)
            continue;
        client->may_be_lost = true;
        client_sendf(client, "view none\nresume %s\n", games->views[i].token);
        client_await(client, "ok resume");
        client_connect(client);
    }
}

/* All at once. Whoever is dropped tries again when the others are done. */
static void come_back(struct games *games)
{
    struct pool *pool = &games->pool;
    for (int absent = pool->size; absent > 0;) {
        int lost_before = pool->lost;
        dial_the_absent(games);
        pool_settle(pool, 0);
        if (pool->lost - lost_before >= absent)
            errx(EXIT_FAILURE, "%d players could not come back", absent);
        absent = pool->lost - lost_before;
    }
    for (int i = 0; i < pool->size; i++)
        pool->clients[i].may_be_lost = false;
}

static double percent_resumed(const struct pool *pool)
{
    int resumed = 0;
    for (int i = 0; i < pool->size; i++)
        resumed += SSL_session_reused(pool->clients[i].ssl);
    return 100.0 * resumed / pool->size;
}

static void seat_and_play(struct games *games, const struct subject *server)
{
    games_open(games, server, plan.sizes.restart_games, 0);
    games->clock = "10+5";
    games->rated_count = games->count / ONE_RATED_IN;
    games->on_other_line = on_other_line;
    for (int i = 0; i < games->pool.size; i++)
        games->pool.clients[i].keeps_tickets = true;
    games_seat(games);
    games_play(games, MOVES);
}

static void run_once(struct series figures[FIGURES])
{
    archive_make_accounts(FOLDER, 2 * (plan.sizes.restart_games / ONE_RATED_IN));
    struct subject server = {.kind = INAROWD, .data_folder = FOLDER};
    struct comeback comeback = {0};
    struct games *games = &comeback.games;
    subject_start(&server);
    seat_and_play(games, &server);
    subject_kill(&server);
    for (int i = 0; i < games->pool.size; i++)
        client_close(&games->pool.clients[i], PART_WITH_RESET);

    double own_us = process_cpu_us(getpid());
    comeback.start_us = monotonic_us();
    subject_start(&server);
    series_add(&figures[LISTENING_MS], ms_since_start(&comeback));
    come_back(games);
    series_add(&figures[SERVER_MS], process_cpu_us(server.pid) / 1000);
    series_add(&figures[GENERATOR_MS], (process_cpu_us(getpid()) - own_us) / 1000);
    series_add(&figures[HALF_MS], series_median(&comeback.back_ms));
    series_add(&figures[ALL_MS], series_quantile(&comeback.back_ms, 1));
    series_add(&figures[RESUMED], percent_resumed(&games->pool));
    series_add(&figures[REDIALS], games->pool.lost);
    if (comeback.states < games->pool.size)
        errx(EXIT_FAILURE, "only %d of %d players were sent their game", comeback.states,
             games->pool.size);

    games_play(games, MOVES);
    games_close(games);
    series_free(&comeback.back_ms);
    subject_stop(&server);
}

void row_restart(void)
{
    report_heading("restart: %d players, in games with clocks of which 1 in %d is rated, come back "
                   "at once to a server that was killed; timed from its new start",
                   2 * plan.sizes.restart_games, ONE_RATED_IN);
    struct series figures[FIGURES] = {0};
    for (int run = 0; run < plan.runs; run++)
        run_once(figures);
    for (enum figure figure = LISTENING_MS; figure < FIGURES; figure++)
        report_series(FIGURE_NAMES[figure], &figures[figure], NAN);
    report_note("every game was resumed and played on");
}
