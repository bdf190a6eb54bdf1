#include "tools/bench/timed.h"

#include <stdio.h>

#include "common/base/monotonic.h"
#include "tools/bench/games.h"

static bool has_listed;

static void note_item(struct client *client, const char *line)
{
    (void)client;
    has_listed |= after_prefix(line, "item ") != NULL;
}

static double ms_since(int64_t start_us)
{
    return (double)(monotonic_us() - start_us) / 1000;
}

static void greet(struct client *client)
{
    client_connect(client);
    client_await(client, greeting_of(INAROWD));
    pool_settle(client->pool, 0);
}

double timed_start(struct subject *server, struct pool *pool, int size)
{
    pool_open(pool, server, size);
    pool->on_line = note_item;
    int64_t start_us = monotonic_us();
    subject_start(server);
    greet(&pool->clients[0]);
    double ms = ms_since(start_us);
    for (int i = 1; i < size; i++)
        greet(&pool->clients[i]);
    return ms;
}

double timed_ask(struct client *client, const char *verb, const char *words)
{
    char reply[32];
    snprintf(reply, sizeof reply, "ok %s", verb);
    int64_t start_us = monotonic_us();
    client_sendf(client, "%s %s\n", verb, words);
    client_await(client, reply);
    pool_settle(client->pool, 0);
    return ms_since(start_us);
}

double timed_list(struct client *client, const char *verb, const char *words)
{
    has_listed = false;
    double ms = timed_ask(client, verb, words);
    if (!has_listed)
        client_fail(client, "%s %s listed nothing", verb, words);
    return ms;
}
