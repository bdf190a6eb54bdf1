/*
 * Rounds of connecting, playing and dropping, all alike, to see whether the server keeps growing.
 */
#include <inttypes.h>

#include "common/base/monotonic.h"
#include "tools/bench/child.h"
#include "tools/bench/games.h"
#include "tools/bench/report.h"

enum { SOAK_MOVES = 20, QUARTERS = 4, TIMELINE_POINTS = 10 };

enum fate { BOTH_QUIT, ONE_RETURNS, BOTH_RETURN, BOTH_VANISH, ONE_FORFEITS, ONE_RESIGNS, FATES };
enum errand { HALF_A_HANDSHAKE, SEEK, WATCH, BROWSE, PLAY_THE_COMPUTER, ERRANDS };

struct soak {
    struct subject server;
    int rounds;
    struct series mib, descriptors; /* one from each round, while its players are seated */
};

static void begin_round(struct soak *soak, struct games *games)
{
    games_open(games, &soak->server, plan.sizes.soak_games, 0);
    games->first_room = soak->rounds++ * games->count;
    games_seat(games);
    games_play(games, SOAK_MOVES);
}

static void run_errand(struct client *client, const struct games *games)
{
    int room = games->first_room + client->index;
    client_connect(client);
    switch ((enum errand)(client->index % ERRANDS)) {
    case SEEK:
        client_sendf(client, "play renju clock=5+3 room=alone%d\n", room);
        client_await(client, "ok play");
        break;
    case WATCH:
        client_sendf(client, "watch %" PRId64 " room=g%d\nsay hello\n",
                     games->views[2 * client->index].game_id, room);
        client_await(client, "ok say");
        break;
    case BROWSE:
        client_send(client, "who\ngames\nhistory\ntop\n");
        client_await(client, "ok top");
        break;
    case PLAY_THE_COMPUTER:
        client_send(client, "play tictactoe bot=1 side=o\nb2\n");
        client_await(client, "ok move");
        break;
    default:
        client_close(client, PART_WITH_RESET);
    }
}

/* One for each game. They all vanish without a word. */
static void send_visitors(const struct games *games)
{
    struct pool visitors;
    pool_open(&visitors, games->pool.server, games->count);
    for (int i = 0; i < visitors.size; i++)
        run_errand(&visitors.clients[i], games);
    pool_settle(&visitors, 0);
    pool_close(&visitors);
}

static void come_back(struct games *games, struct client *client)
{
    client_connect(client);
    client_sendf(client, "resume %s\n", games->views[client->index].token);
    client_await(client, "ok resume");
}

static void meet_fate(struct games *games, int game)
{
    struct client *o = &games->pool.clients[2 * game], *x = o + 1;
    switch ((enum fate)(game % FATES)) {
    case ONE_RETURNS:
        client_close(o, PART_WITH_RESET);
        come_back(games, o);
        break;
    case BOTH_RETURN:
        client_close(o, PART_WITH_RESET);
        client_close(x, PART_POLITELY);
        come_back(games, o);
        come_back(games, x);
        break;
    case BOTH_VANISH:
        client_close(o, PART_WITH_RESET);
        client_close(x, PART_WITH_RESET);
        break;
    case ONE_FORFEITS:
        client_close(x, PART_WITH_RESET);
        client_await(o, "over ");
        break;
    case ONE_RESIGNS:
        client_send(o, "resign\nrematch\n");
        client_await(x, "offer ");
        break;
    default:
        break;
    }
}

static void end_round(struct games *games)
{
    struct pool *pool = &games->pool;
    for (int game = 0; game < games->count; game++)
        meet_fate(games, game);
    pool_settle(pool, 0);
    for (struct client *client = pool->clients; client < pool->clients + pool->size; client++) {
        if (!client->ssl)
            continue;
        client->may_be_lost = true;
        client_send(client, "quit\n");
        client_await(client, "bye quit");
    }
    pool_settle(pool, 0);
    games_close(games);
}

/* The median of one of `parts` equal stretches of a series that is in order of time. */
static double stretch_median(const struct series *all, int part, int parts)
{
    struct series stretch = {0};
    for (int i = all->count * part / parts; i < all->count * (part + 1) / parts; i++)
        series_add(&stretch, all->values[i]);
    double median = series_median(&stretch);
    series_free(&stretch);
    return median;
}

static void report_timeline(const char *label, const struct series *all, int decimals)
{
    int points = all->count < TIMELINE_POINTS ? all->count : TIMELINE_POINTS;
    struct text line = {0};
    for (int i = 0; i < points; i++)
        text_addf(&line, " %6.*f", decimals, stretch_median(all, i, points));
    report_note("%-12s%s", label, text_string(&line));
    text_free(&line);
}

/* The first quarter is for caches to fill. */
static double late_growth(const struct series *all)
{
    return stretch_median(all, QUARTERS - 1, QUARTERS) / stretch_median(all, 1, QUARTERS);
}

/* Once, however many runs were asked for. */
void row_soak(void)
{
    plan.runs = 1;
    report_heading("soak: %d s of rounds in which %d games begin, and end by quitting, resigning "
                   "or dropping",
                   plan.sizes.soak_seconds, plan.sizes.soak_games);
    struct soak soak = {.server = {INAROWD, .grace_ms = plan.sizes.soak_grace_ms}};
    subject_start(&soak.server);
    int64_t end_ms = monotonic_ms() + 1000 * (int64_t)plan.sizes.soak_seconds;
    while (soak.rounds < QUARTERS || monotonic_ms() < end_ms) {
        struct games games;
        begin_round(&soak, &games);
        series_add(&soak.mib, process_resident_kib(soak.server.pid) / 1024);
        series_add(&soak.descriptors, process_descriptors(soak.server.pid));
        send_visitors(&games);
        end_round(&games);
    }
    report_note("%d rounds; from first to last:", soak.rounds);
    report_timeline("MiB", &soak.mib, 1);
    report_timeline("descriptors", &soak.descriptors, 0);
    subject_stop(&soak.server);

    report_target("memory, last quarter against second", late_growth(&soak.mib), AT_MOST, 1.05);
    report_target("descriptors, last quarter against second", late_growth(&soak.descriptors),
                  AT_MOST, 1.01);
    series_free(&soak.mib);
    series_free(&soak.descriptors);
}
