/* One figure from each of several servers. */
#pragma once

#include "tools/bench/subject.h"

/* One figure from a server that has just started, or NAN if it can't be had. */
typedef double measure(const struct subject *server);

/* Both builds of inarowd are in every line-up. */
struct line_up {
    bool has[SERVER_KINDS];
    enum server_kind base; /* of the ratios; it is in the line-up too */
    bool is_websocket;
};

extern const struct line_up WITH_RELAY, WITH_BROKERS;

/*
 * Measures the servers in turn, run after run, so that they share the same noise, and prints the
 * figures. The median of a server that was left out is NAN.
 */
void compare(measure *take, const struct line_up *line_up, int runs, double medians[SERVER_KINDS]);
