/* A real inarowd. One that still runs when the test ends is stopped by server_stop(). */
#pragma once

#include "tests/support/process.h"

struct server {
    /* A test may change these before server_launch(). */
    const char *program; /* inarowd */
    const char *host;    /* for --listen, and for peers; 127.0.0.1 */
    const char *data;    /* a scratch folder */
    const char *flags;   /* shell words */
    const char *wrapper; /* a command that execs the server, such as `prlimit --nofile=40` */
    int port;            /* 0 until the first launch */

    const char *address; /* HOST:PORT, as it printed them */
    const char *pin;
    struct process *process; /* the latest; its `err` is the log */
};

/* Returns once it is listening. */
struct server *server_start(const char *flags);

/* The two halves of server_start(). Launching again restarts it on the same port and folder. */
struct server *server_new(const char *flags);
void server_launch(struct server *server);

/* SIGTERM. Fails unless it exits with 0, as a leak or undefined behaviour would prevent. */
void server_stop(struct server *server);

/* kill -9. */
void server_kill(struct server *server);

void server_signal(struct server *server, int signal_number);

/* The log since the latest launch. */
const char *server_log(const struct server *server);
const char *server_await_log(struct server *server, const char *pattern);
