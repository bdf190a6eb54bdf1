#include "server/loop/later.h"

#include <utlist.h>

#include "common/base/monotonic.h"
#include "common/base/number.h"

enum { BACKGROUND_SLICE_US = 200, ECHOES_A_TURN = 4, ECHO_MAX_DELAY_US = 50000 };

static struct later *queues[PHASE_COUNT];

static int64_t turn_ended_us;

/* When the last slice ended with work left over, or 0. */
static int64_t background_paused_us;

void later_cancel(struct later *later)
{
    if (later->prev)
        DL_DELETE(queues[later->phase], later);
    later->prev = NULL;
}

void later_schedule(struct later *later, enum phase phase)
{
    if (later->prev && later->phase <= phase)
        return;
    later_cancel(later);
    later->phase = phase;
    later->turn_us = turn_ended_us;
    DL_APPEND(queues[phase], later);
}

static struct later *first_before(enum phase end)
{
    for (enum phase phase = 0; phase < end; phase++)
        if (queues[phase])
            return queues[phase];
    return NULL;
}

static void run_one(struct later *later)
{
    later_cancel(later);
    later->run(later);
}

static void run_foreground(void)
{
    for (struct later *later; (later = first_before(PHASE_ECHO));)
        run_one(later);
}

bool later_is_pending(void)
{
    return first_before(PHASE_COUNT) != NULL;
}

static void run_echoes(int64_t now_us)
{
    for (int count = 0; queues[PHASE_ECHO]; count++) {
        if (count >= ECHOES_A_TURN && queues[PHASE_ECHO]->turn_us > now_us - ECHO_MAX_DELAY_US)
            return;
        run_one(queues[PHASE_ECHO]);
        run_foreground();
    }
}

/* However busy the games keep the loop, the background gets a fifth of its time. */
static void run_background(int64_t now_us)
{
    int64_t earned_us = background_paused_us ? (now_us - background_paused_us) / 4 : 0;
    int64_t end_us = now_us + max64(BACKGROUND_SLICE_US, earned_us);
    while (queues[PHASE_BACKGROUND] && now_us < end_us) {
        run_one(queues[PHASE_BACKGROUND]);
        run_foreground();
        now_us = monotonic_us();
    }
    background_paused_us = queues[PHASE_BACKGROUND] ? now_us : 0;
}

void later_run(void)
{
    run_foreground();
    turn_ended_us = monotonic_us();
    run_echoes(turn_ended_us);
    run_background(turn_ended_us);
}
