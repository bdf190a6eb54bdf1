/*
 * Work put off to the end of the loop's turn. That keeps callbacks from running inside each other,
 * lets a turn's changes share one commit, and gives each connection one write.
 */
#pragma once

#include <stdbool.h>

/* An earlier phase is always emptied first. */
enum phase {
    PHASE_COMMANDS,
    PHASE_COMMIT,
    PHASE_OUTPUT,
    PHASE_BACKGROUND, /* handshakes and watchers: gets a slice of each turn, so players don't wait
                       */
    PHASE_COUNT,
};

struct later {
    void (*run)(struct later *later);
    struct later *prev, *next; /* prev is NULL unless it is scheduled */
    enum phase phase;
};

/* Does nothing if it is already scheduled for that phase or an earlier one. */
void later_schedule(struct later *later, enum phase phase);
void later_cancel(struct later *later);

bool later_is_pending(void);
void later_run(void);
