/*
 * Work put off to the end of the loop's turn. That keeps callbacks from running inside each other,
 * lets a turn's changes share one commit, and gives each connection one write.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* An earlier phase is always emptied first. */
enum phase {
    PHASE_COMMANDS,
    PHASE_COMMIT,
    PHASE_OUTPUT,
    /*
     * The last two get only a slice of each turn, so that no player who must move waits for them.
     */
    PHASE_ECHO,
    PHASE_BACKGROUND,
    PHASE_COUNT,
};

struct later {
    void (*run)(struct later *later);
    struct later *prev, *next; /* prev is NULL unless it is scheduled */
    enum phase phase;
    uint32_t turn_us; /* when the turn before its scheduling ended; it wraps round */
};

/* Does nothing if it is already scheduled for that phase or an earlier one. */
void later_schedule(struct later *later, enum phase phase);
void later_cancel(struct later *later);

static inline bool later_is_in(const struct later *later, enum phase phase)
{
    return later->prev && later->phase == phase;
}

/* Whether later_run() has work to do. Echoes that are being held back don't count. */
bool later_is_pending(void);
void later_run(void);

/* Call this before closing the loop. */
void later_close(void);
