#include "server/store/commit_delay.h"

#include "common/base/number.h"

/* A batch of more writes than this is a pile, and each of the others adds to the delay. */
enum { USUAL_WRITES = 8, US_FOR_EACH_WRITE = 50 };

enum { MS_TO_FADE_A_US = 4 };

void commit_delay_note_batch(struct commit_delay *delay, int64_t write_count, int64_t now_ms)
{
    if (write_count <= USUAL_WRITES)
        return;
    int64_t us = commit_delay_us(delay, now_ms) + (write_count - USUAL_WRITES) * US_FOR_EACH_WRITE;
    delay->faded_ms = now_ms + min64(us, delay->max_us) * MS_TO_FADE_A_US;
}

int32_t commit_delay_us(const struct commit_delay *delay, int64_t now_ms)
{
    return (int32_t)(max64(0, delay->faded_ms - now_ms) / MS_TO_FADE_A_US);
}
