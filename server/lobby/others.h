/* Tells those who wait who else is waiting, so that two people never wait for each other. */
#pragma once

#include "server/lobby/seek.h"
#include "server/loop/timer.h"

struct others {
    struct seeks *seeks;
    struct timer timer;
    bool is_due; /* the timer is set */
};

void others_init(struct others *others, struct seeks *seeks);
void others_stop(struct others *others);

/* Something has changed. The news goes out a moment later, with whatever else changes by then. */
void others_changed(struct others *others);
