#include "tools/bench/neighbourhood.h"

#include <err.h>
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "tools/bench/child.h"
#include "tools/bench/pool.h"

enum { NEIGHBOURS_HOST = 2, TURN_MS = 5, RETRY_MS = 100 };

struct script_state {
    struct neighbour self;
    enum next next;
    bool has_batch_out, was_answered;
    int64_t dial_ms; /* not before this */
};

struct crowd {
    struct pool pool;
    const struct load *load;
    struct script_state *states;
    struct neighbourhood *shared;
    int64_t first_game, newest_game;
};

static void on_line(struct client *client, const char *line)
{
    struct crowd *crowd = CONTAINER_OF(client->pool, struct crowd, pool);
    struct neighbour *self = &crowd->states[client->index].self;
    const char *rest;
    /* Limits may refuse anything, but these mean that the script is wrong. */
    if (after_prefix(line, "err usage") || after_prefix(line, "err unknown-command") ||
        after_prefix(line, "err terms") || after_prefix(line, "err forbidden"))
        client_fail(client, "the load \"%s\" got %s", crowd->load->name, line);
    if (after_prefix(line, "err ")) {
        crowd->shared->refused++;
    } else if (after_prefix(line, "ok ")) {
        crowd->shared->accepted += !after_prefix(line, "ok ping");
    } else if (after_prefix(line, "over ")) {
        self->step = 0;
        self->token[0] = '\0';
    } else if ((rest = after_prefix(line, "start "))) {
        const char *token = strstr(rest, " token=");
        if (!token || sscanf(token, " token=%63s", self->token) != 1)
            client_fail(client, "cannot read %s", line);
        int64_t game = 0;
        number_scan(&rest, INT64_MAX, &game);
        crowd->newest_game = max64(crowd->newest_game, game);
        if (client->index == 0)
            crowd->first_game = game;
    }
}

/* A ping ends each batch, so its reply says that all before it were answered. */
static void send_batch(struct crowd *crowd, struct client *client, struct script_state *state)
{
    struct text batch = {0};
    state->self.first_game = crowd->first_game;
    state->self.newest_game = crowd->newest_game;
    state->next = crowd->load->script(&state->self, &batch);
    if (batch.length) {
        text_add(&batch, "ping\n");
        client_await(client, "ok ping");
        client_send(client, batch.bytes);
        state->self.step++;
        state->has_batch_out = true;
    }
    text_free(&batch);
}

static void dial(struct crowd *crowd, struct client *client, struct script_state *state)
{
    /* A client that was turned away waits a little, as this is not about handshakes. */
    if (monotonic_ms() < state->dial_ms)
        return;
    state->dial_ms = monotonic_ms() + RETRY_MS;
    state->self.step = 0;
    state->has_batch_out = false;
    state->next = GO_ON;
    client->may_be_lost = true;
    client_connect(client);
    crowd->shared->connections++;
}

static void advance(struct crowd *crowd, struct client *client)
{
    struct script_state *state = &crowd->states[client->index];
    if (client->ssl && state->has_batch_out && !client->awaited) {
        state->has_batch_out = false;
        state->was_answered = true;
        if (state->next == STOP_READING)
            epoll_ctl(crowd->pool.poller, EPOLL_CTL_DEL, client->fd, NULL);
        if (state->next == REDIAL) {
            client_close(client, PART_WITH_RESET);
            state->dial_ms = 0;
        }
    }
    if (!client->ssl)
        dial(crowd, client, state);
    if (client->ssl && !state->has_batch_out && state->next != STOP_READING)
        send_batch(crowd, client, state);
}

/* They don't wait to be accepted, and stay open until the process ends. */
static void open_idle_sockets(const struct subject *server, int count)
{
    struct sockaddr_un admin = {.sun_family = AF_UNIX};
    snprintf(admin.sun_path, sizeof admin.sun_path, "%s/admin.sock", subject_folder(server));
    struct sockaddr_in metrics = loopback_address(server->metrics_port);
    for (int i = 0; i < count; i++) {
        int local = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
        int tcp = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
        if (local < 0 || tcp < 0 ||
            (connect(local, (struct sockaddr *)&admin, sizeof admin) != 0 && errno != EAGAIN) ||
            (connect(tcp, (struct sockaddr *)&metrics, sizeof metrics) != 0 &&
             errno != EINPROGRESS))
            err(EXIT_FAILURE, "cannot open an idle socket");
    }
}

static _Noreturn void run_load(const struct load *load, const struct subject *server,
                               struct neighbourhood *shared)
{
    /* Real clients have machines of their own, so these shouldn't push in when they wake. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    open_idle_sockets(server, (int)min64(load->idle_sockets, plan.sizes.most_neighbours));
    int size = (int)min64(load->clients, plan.sizes.most_neighbours);
    struct crowd crowd = {
        .load = load, .shared = shared, .states = xcalloc((size_t)size, sizeof *crowd.states)};
    pool_open(&crowd.pool, server, size);
    crowd.pool.host = NEIGHBOURS_HOST;
    crowd.pool.expects_refusals = true;
    crowd.pool.is_websocket = load->fetches > 0;
    crowd.pool.fetches = load->fetches;
    crowd.pool.on_line = on_line;
    for (int i = 0; i < size; i++)
        crowd.states[i].self = (struct neighbour){.index = i, .random = {(uint64_t)i}};
    for (;;) {
        int answered = 0;
        for (int i = 0; i < size; i++) {
            advance(&crowd, &crowd.pool.clients[i]);
            answered += crowd.states[i].was_answered;
        }
        shared->pages = crowd.pool.pages;
        shared->is_set_up = answered == size;
        pool_turn(&crowd.pool, TURN_MS);
    }
}

struct neighbourhood *neighbourhood_start(const struct load *load, const struct subject *server)
{
    struct neighbourhood *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        err(EXIT_FAILURE, "cannot share memory");
    pid_t pid = child_fork();
    if (pid == 0)
        run_load(load, server, shared);
    shared->pid = pid;
    int64_t end_ms = monotonic_ms() + plan.sizes.neighbours_set_up_ms;
    while (!shared->is_set_up && monotonic_ms() < end_ms)
        usleep(1000 * TURN_MS);
    return shared;
}

void neighbourhood_stop(struct neighbourhood *neighbourhood)
{
    kill(neighbourhood->pid, SIGTERM);
    if (!child_finish(neighbourhood->pid))
        errx(EXIT_FAILURE, "the neighbours failed");
    munmap(neighbourhood, sizeof *neighbourhood);
}
