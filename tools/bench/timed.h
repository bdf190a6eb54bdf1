/* Things done one at a time, for the rows that compare databases. Each returns the ms it took. */
#pragma once

#include "tools/bench/pool.h"

/* Starts the server, and connects a pool of that size. Only the first greeting is timed. */
double timed_start(struct subject *server, struct pool *pool, int size);

double timed_ask(struct client *client, const char *verb, const char *words);

/* The same, for a command that must list something. */
double timed_list(struct client *client, const char *verb, const char *words);
