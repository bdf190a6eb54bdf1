#include "server/loop/later.h"

#include <utlist.h>

#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "server/loop/timer.h"

enum { BACKGROUND_SLICE_US = 200, ECHOES_A_TURN = 4, ECHO_MAX_DELAY_US = 50000 };

/*
 * So many echoes in one turn are a rush, in which the loop is idle only while it waits for a
 * commit. Sending them in that time would cost most moves a second write, so they wait until it is
 * over.
 */
enum { RUSH_ECHOES = 32, RUSH_LASTS_MS = 10 };

static struct later *queues[PHASE_COUNT];

static int64_t turn_ended_us;
static int echoes_this_turn;

/* Set while a rush lasts. It need only wake the loop. */
static struct timer rush = {.fire = timer_stop};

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
    later->turn_us = (uint32_t)turn_ended_us;
    DL_APPEND(queues[phase], later);
    echoes_this_turn += phase == PHASE_ECHO;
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
    return first_before(PHASE_ECHO) || (queues[PHASE_ECHO] && !rush.handle) ||
           queues[PHASE_BACKGROUND];
}

/* The next turn may be as late as the end of a rush. */
static bool is_due(const struct later *echo, int64_t now_us)
{
    return (uint32_t)now_us - echo->turn_us >= ECHO_MAX_DELAY_US - RUSH_LASTS_MS * 1000;
}

static void run_echoes(int64_t now_us)
{
    if (echoes_this_turn >= RUSH_ECHOES)
        timer_set(&rush, now_ms() + RUSH_LASTS_MS);
    echoes_this_turn = 0;
    int allowed = rush.handle ? 0 : ECHOES_A_TURN;
    for (int count = 0; queues[PHASE_ECHO]; count++) {
        if (count >= allowed && !is_due(queues[PHASE_ECHO], now_us))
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

void later_close(void)
{
    timer_stop(&rush);
}

void later_run(void)
{
    run_foreground();
    turn_ended_us = monotonic_us();
    run_echoes(turn_ended_us);
    run_background(turn_ended_us);
}
