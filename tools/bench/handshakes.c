/* The row of what a server spends on a client's coming and going, with a ticket and without. */
#include <math.h>

#include "common/base/number.h"
#include "tools/bench/child.h"
#include "tools/bench/compare.h"
#include "tools/bench/games.h"
#include "tools/bench/report.h"

/* The two kinds of handshake take turns, this many at a time, to share the same noise. */
enum { VISITS_A_TURN = 50 };

static void visit(struct client *client)
{
    bool had_ticket = client->ticket != NULL;
    client_await(client, greeting_of(client->pool->server->kind));
    client_connect(client);
    pool_settle(client->pool, 0);
    if (had_ticket && !SSL_session_reused(client->ssl))
        client_fail(client, "it was given a ticket, but could not resume with it");
    client_close(client, PART_POLITELY);
}

static double cpu_us_of_visits(struct client *client, int count)
{
    pid_t server = client->pool->server->pid;
    double before_us = process_cpu_us(server);
    for (int i = 0; i < count; i++)
        visit(client);
    return process_cpu_us(server) - before_us;
}

static double handshakes_a_cpu_second(const struct subject *server)
{
    struct pool pool;
    pool_open(&pool, server, 1);
    visit(pool.clients);
    double cpu_us = cpu_us_of_visits(pool.clients, plan.sizes.handshakes);
    pool_close(&pool);
    return plan.sizes.handshakes * 1e6 / cpu_us;
}

/* NAN for a server that gives no ticket by the time that it greets. */
static double resumed_over_full(const struct subject *server)
{
    struct pool pool;
    pool_open(&pool, server, 2);
    struct client *stranger = &pool.clients[0], *regular = &pool.clients[1];
    regular->keeps_tickets = true;
    visit(regular);
    double full_us = 0, resumed_us = 0;
    for (int left = plan.sizes.handshakes; regular->ticket && left > 0; left -= VISITS_A_TURN) {
        int count = (int)min64(left, VISITS_A_TURN);
        full_us += cpu_us_of_visits(stranger, count);
        resumed_us += cpu_us_of_visits(regular, count);
    }
    pool_close(&pool);
    return full_us > 0 ? resumed_us / full_us : NAN;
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
    double rates[SERVER_KINDS], ratios[SERVER_KINDS], web_ratios[SERVER_KINDS];
    compare(handshakes_a_cpu_second, &WITH_RELAY, plan.runs, rates);
    report_note("the CPU of a resumed one over a full one's, for the servers that give tickets:");
    compare(resumed_over_full, &WITH_RELAY, plan.runs, ratios);
    report_note(
        "the same for a browser, which opens a WebSocket and needs a new ticket each time:");
    compare(resumed_over_full, &(struct line_up){.base = WSLAY_RELAY, .is_websocket = true},
            plan.runs, web_ratios);
    report_target("handshakes, against the relay", rates[INAROWD] / rates[RELAY], AT_LEAST, 0.9);
    report_target("CPU of a resumed handshake, against a full one", ratios[INAROWD], AT_MOST, 0.75);
    report_target("costly groups accepted, of P-384, P-521, X448 and ffdhe2048",
                  count_costly_groups(), AT_MOST, 0);
}
