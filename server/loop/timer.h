/* The server's sense of time. Tests link their own version of this, and move the clock by hand. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/*
 * Monotonic, and for the loop's thread only. While stalls are watched for, it leaves out any time
 * for which the server was frozen, so no clock, grace period or time-out runs out because of that.
 */
int64_t now_ms(void);

/* It costs ten wake-ups a second, so it is on only while someone is connected. */
void timer_watch_for_stalls(bool watch);

/* Unix time, for dates and for what must outlast a restart. */
int64_t wall_seconds(void);

struct timer {
    void (*fire)(struct timer *timer);
    int64_t due_ms;
    void *handle; /* NULL unless it is set */
};

/* Fires once, and never early. Replaces any earlier setting. */
void timer_set(struct timer *timer, int64_t due_ms);

/* The same, for a wait of a few milliseconds at most, to the microsecond. */
void timer_set_brief(struct timer *timer, int32_t delay_us);

/* Call this before freeing a timer that may be set. */
void timer_stop(struct timer *timer);
