/* Other clients of a server, in a process of their own so that they don't hold up the measuring. */
#pragma once

#include "tools/bench/subject.h"

enum nuisance_kind {
    NUISANCE_STORM, /* connects all at once, and is done when everyone has been greeted */
    NUISANCE_BOTS,  /* plays the computer's top level without a pause, until it is stopped */
};

struct nuisance {
    pid_t pid;
    int channel;
};

/* Call this early: forking a process that has thousands of connections stalls it afterwards. */
struct nuisance nuisance_prepare(enum nuisance_kind kind, const struct subject *server);

void nuisance_begin(const struct nuisance *nuisance);
bool nuisance_is_done(const struct nuisance *nuisance);

/* Returns how many of a storm's clients were dropped, or how many moves the computer made. */
int nuisance_stop(const struct nuisance *nuisance);
