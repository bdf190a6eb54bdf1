/* Each account's days off from its slow games. Times are on the slow clock (slow_clock.h). */
#pragma once

#include <stdint.h>

struct db;

struct days_off {
    int64_t account;
    int32_t year;
    int64_t used_ms; /* in that year, with all that is planned */
    int64_t until_ms;
};

/* All zero but for the account, if it has never taken any. */
struct days_off days_off_read(struct db *db, int64_t account);

/* Also moves the deadline of each game that waits for the account, and allows days off. */
void days_off_write(struct db *db, struct days_off days_off, int64_t shift_ms, int64_t now_ms);

/* Those who are away at that time. */
void days_off_load(struct db *db, int64_t now_ms,
                   void (*found)(struct days_off days_off, void *context), void *context);
