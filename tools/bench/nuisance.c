#include "tools/bench/nuisance.h"

#include <err.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/random.h"
#include "tools/bench/child.h"
#include "tools/bench/games.h"

#define PLAY_THE_COMPUTER "play gomoku bot=5 side=o\n"

enum { GOMOKU_BOARD = 15, STOP_CHECK_MS = 20 };

static bool is_readable(int fd)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) > 0;
}

/* Its clients stay until the process ends. */
static int storm(const struct subject *server)
{
    struct pool pool;
    pool_open(&pool, server, plan.sizes.storm_clients);
    for (int i = 0; i < pool.size; i++) {
        pool.clients[i].may_be_lost = true;
        client_await(&pool.clients[i], greeting_of(server->kind));
        client_connect(&pool.clients[i]);
    }
    pool_settle(&pool, 0);
    return pool.lost;
}

struct duel {
    struct board board;
    int seen;
};

struct duels {
    struct pool pool;
    struct duel *duels;
    struct random random;
    int computer_moves;
};

static void note_move(struct duels *all, struct client *client, const char *line)
{
    struct duel *duel = &all->duels[client->index];
    int number, row;
    char side, column;
    if (sscanf(line, "moved %*s %3d %c %c%2d", &number, &side, &column, &row) != 4 ||
        number != ++duel->seen || !board_is_free(&duel->board, cell_at(column - 'a', row - 1)))
        client_fail(client, "expected move %d against the computer, but got: %s", duel->seen, line);
    board_set(&duel->board, cell_at(column - 'a', row - 1), side == 'o' ? SIDE_O : SIDE_X);
    all->computer_moves += side == 'x';
}

static void on_duel_line(struct client *client, const char *line)
{
    struct duels *all = CONTAINER_OF(client->pool, struct duels, pool);
    struct duel *duel = &all->duels[client->index];
    if (after_prefix(line, "start ")) {
        *duel = (struct duel){.board = {.width = GOMOKU_BOARD, .height = GOMOKU_BOARD}};
    } else if (after_prefix(line, "moved ")) {
        note_move(all, client, line);
    } else if (after_prefix(line, "over ")) {
        client_send(client, PLAY_THE_COMPUTER);
    } else if (after_prefix(line, "turn ")) {
        struct cell cell;
        do {
            int place = random_below(&all->random, GOMOKU_BOARD * GOMOKU_BOARD);
            cell = cell_at(place % GOMOKU_BOARD, place / GOMOKU_BOARD);
        } while (!board_is_free(&duel->board, cell));
        client_sendf(client, "move %c%d\n", 'a' + cell.col, cell.row + 1);
    }
}

/* They join one by one, as this is not about handshakes. */
static int play_bots(const struct subject *server, int channel)
{
    struct duels all = {.duels = xcalloc((size_t)plan.sizes.bot_games, sizeof *all.duels)};
    pool_open(&all.pool, server, plan.sizes.bot_games);
    all.pool.on_line = on_duel_line;
    for (struct client *client = all.pool.clients; client < all.pool.clients + all.pool.size;
         client++) {
        client_connect(client);
        client_send(client, "view none\n" PLAY_THE_COMPUTER);
        client_await(client, "ok play");
        pool_settle(&all.pool, 0);
    }
    while (!is_readable(channel))
        pool_turn(&all.pool, STOP_CHECK_MS);
    pool_close(&all.pool);
    free(all.duels);
    return all.computer_moves;
}

static void await_word(int channel)
{
    if (read(channel, &(char){0}, 1) != 1)
        _exit(EXIT_FAILURE);
}

/* The channel carries a byte to begin and one to stop, and the outcome in the other direction. */
static _Noreturn void serve(enum nuisance_kind kind, const struct subject *server, int channel)
{
    /* Real clients have machines of their own, so these shouldn't push in when they wake. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    await_word(channel);
    int outcome = kind == NUISANCE_STORM ? storm(server) : play_bots(server, channel);
    if (write(channel, &outcome, sizeof outcome) != sizeof outcome)
        _exit(EXIT_FAILURE);
    await_word(channel);
    _exit(EXIT_SUCCESS);
}

struct nuisance nuisance_prepare(enum nuisance_kind kind, const struct subject *server)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        err(EXIT_FAILURE, "cannot make a socket pair");
    pid_t pid = child_fork();
    if (pid == 0)
        serve(kind, server, ends[1]);
    close(ends[1]);
    return (struct nuisance){pid, ends[0]};
}

static void send_word(const struct nuisance *nuisance)
{
    if (send(nuisance->channel, "", 1, MSG_NOSIGNAL) != 1)
        errx(EXIT_FAILURE, "the other clients failed");
}

void nuisance_begin(const struct nuisance *nuisance)
{
    send_word(nuisance);
}

bool nuisance_is_done(const struct nuisance *nuisance)
{
    return is_readable(nuisance->channel);
}

int nuisance_stop(const struct nuisance *nuisance)
{
    int outcome;
    send_word(nuisance);
    if (!child_finish(nuisance->pid) ||
        read(nuisance->channel, &outcome, sizeof outcome) != sizeof outcome)
        errx(EXIT_FAILURE, "the other clients failed");
    close(nuisance->channel);
    return outcome;
}
