/* An inarowd of our own, for `inarow host`. It never outlives us. */
#pragma once

#include <sys/types.h>

#include "client/base/target.h"

/* Each is passed on to inarowd, unless it is NULL or false. */
struct hosting_options {
    const char *listen;
    const char *port;
    const char *data;
    const char *advertise;
    bool allows_http;
    bool forwards_port;
};

struct hosting {
    pid_t pid;
    char *data;
    struct target target;         /* how we reach it ourselves */
    struct address bound;         /* what it listens on, which may stand for every address */
    struct address forwarded;     /* the router's outer end, if its host isn't empty */
    struct problem not_forwarded; /* or why there is none, if it was asked for */
};

/* Returns once it is listening, and any router has answered. Without a port, it takes the usual
 * one, or any if that is busy. */
bool hosting_start(struct hosting *hosting, const struct hosting_options *options,
                   struct problem *problem);
void hosting_stop(struct hosting *hosting);

/* How many games it is running, in rooms too; -1 if it doesn't say. */
int hosting_count_games(const struct hosting *hosting);
